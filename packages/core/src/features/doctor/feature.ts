import { router } from '../../kernel/calls/trpc.ts'
import { defineFeature } from '../../kernel/feature.ts'
import { devicesFeature } from '../devices/index.ts'

export const doctorFeature = defineFeature({ name: 'doctor', needs: [devicesFeature] })

/** Only the command line checks a device, and it calls `checkDevice` itself. */
export const doctorRouter = router({})
