import type { Process } from './program.ts'

const JAVA_START_MS = 350
const BINDER_CALL_MS = 20

export const startJava = ({ device, signal }: Process): Promise<void> => device.spend(JAVA_START_MS, signal)

/** Tools such as `am` and `input` each started a Java runtime, until a release made them calls into system_server. */
export function startTool(nativeFrom: number, process: Process): Promise<void> {
  const { device, signal } = process
  return device.sdk < nativeFrom ? startJava(process) : device.spend(BINDER_CALL_MS, signal)
}
