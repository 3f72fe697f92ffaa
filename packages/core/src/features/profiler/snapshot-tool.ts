import { z } from 'zod'
import { packageParameter, userParameter } from '../apps/index.ts'
import { serialParameter } from '../devices/index.ts'
import { snapshotText } from './describe.ts'
import { deviceTool } from './feature.ts'
import { messages } from './messages.ts'
import { metricsParameter, takeSnapshot } from './snapshot.ts'

export const snapshotTool = deviceTool({
  name: 'adb_perf_snapshot',
  description: "Reads a running app's memory, its frames since it started, its CPU over a second, and the battery.",
  input: z.strictObject({
    serial: serialParameter,
    package: packageParameter,
    user: userParameter,
    metrics: metricsParameter,
  }),
  effect: 'read',
  action: ({ package: name }) => ({
    name: 'measure',
    params: { package: name },
    summary: messages.measure({ package: name }),
  }),
  plan: ({ device, input }) => ({
    package: input.package,
    run: ({ signal }) => takeSnapshot(device, input, input.metrics, signal),
  }),
  text: snapshotText,
})
