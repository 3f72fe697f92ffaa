import type { Device } from '../devices/service.ts'
import { capture } from './capture.ts'
import { previewOf } from './preview.ts'

/** The screen as a PNG of 1 MB at most. */
export async function takePreview(device: Device, signal: AbortSignal): Promise<Buffer> {
  return (await previewOf(await capture(device, undefined, signal), signal)).png
}
