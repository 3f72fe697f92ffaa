import { PassThrough } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { setImmediate as nextTurn } from 'node:timers/promises'
import type { PNG } from 'pngjs'
import { DroidDeckError } from '../../../kernel/error.ts'
import type { Device } from '../../devices/index.ts'
import { messages } from '../messages.ts'
import { type Capture, capture } from './capture.ts'

/** Within what the usual vision models take without scaling it again, which would make `scale` wrong. */
const MAX_EDGE = 1568
const MAX_PIXELS = 1_150_000
const MAX_BYTES = 1_000_000

/** Each new pixel is the mean of those it covers, which keeps small text readable. */
async function shrink(source: PNG, target: PNG, signal: AbortSignal): Promise<void> {
  const across = source.width / target.width
  const down = source.height / target.height
  const { data } = source
  for (let y = 0; y < target.height; y++) {
    const top = Math.floor(y * down)
    const bottom = Math.min(source.height, Math.ceil((y + 1) * down))
    for (let x = 0; x < target.width; x++) {
      const left = Math.floor(x * across)
      const right = Math.min(source.width, Math.ceil((x + 1) * across))
      let red = 0
      let green = 0
      let blue = 0
      for (let row = top; row < bottom; row++) {
        for (let at = (row * source.width + left) * 4; at < (row * source.width + right) * 4; at += 4) {
          red += data[at] ?? 0
          green += data[at + 1] ?? 0
          blue += data[at + 2] ?? 0
        }
      }
      const count = (bottom - top) * (right - left)
      const to = (y * target.width + x) * 4
      target.data.writeUInt32BE(
        (((red / count) << 24) | ((green / count) << 16) | ((blue / count) << 8) | 255) >>> 0,
        to,
      )
    }
    if (y % 64 === 63) await nextTurn(null, { signal })
  }
}

/** A copy small enough for a model, or the capture itself if it is. */
export async function previewOf(original: Capture, signal: AbortSignal): Promise<Capture> {
  const { png, width, height } = original
  let scale = Math.min(1, MAX_EDGE / Math.max(width, height), Math.sqrt(MAX_PIXELS / (width * height)))
  if (scale === 1 && png.length <= MAX_BYTES) return original
  const { PNG } = await import('pngjs')
  const source = await new Promise<PNG>((resolve, reject) => {
    const fail = (cause: Error): void =>
      reject(new DroidDeckError('SCREENSHOT_FAILED', messages.imageDamaged({ reason: cause.message }), { cause }))
    new PNG().on('error', fail).parse(png, (error, image) => (error ? fail(error) : resolve(image)))
  })
  for (;;) {
    const size = { width: Math.max(1, Math.floor(width * scale)), height: Math.max(1, Math.floor(height * scale)) }
    const target = new PNG({ ...size, colorType: 2, filterType: 1, deflateLevel: 6, deflateStrategy: 0 })
    await shrink(source, target, signal)
    const smaller = await buffer(target.pack().pipe(new PassThrough()))
    if (smaller.length <= MAX_BYTES) return { png: smaller, ...size }
    scale *= 0.95 * Math.sqrt(MAX_BYTES / smaller.length)
  }
}

/** The screen as a PNG of 1 MB at most. */
export async function takePreview(device: Device, signal: AbortSignal): Promise<Buffer> {
  return (await previewOf(await capture(device, undefined, signal), signal)).png
}
