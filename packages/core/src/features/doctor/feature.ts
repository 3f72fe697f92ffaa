import { defineFeature } from '../../kernel/feature.ts'
import { devicesFeature } from '../devices/index.ts'

/** Doctor has no procedures: only the command line checks a device, and it calls `checkDevice` itself. */
export const doctorFeature = defineFeature({ name: 'doctor', needs: [devicesFeature] })
