// The output of `screencap -p`, before which some builds print a warning.

/** The signature, and the start of the header chunk. */
const PNG_START = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0, 0, 0, 0x0d, 0x49, 0x48, 0x44, 0x52]
/** The whole of the last chunk. */
const PNG_END = [0, 0, 0, 0, 0x49, 0x45, 0x4e, 0x44, 0xae, 0x42, 0x60, 0x82]
/** The width and the height follow the start. */
const SIZE_END = PNG_START.length + 8

/** Where the image starts and ends. `end` is null for one that was cut short, and both are for none. */
export function findPng(output: Uint8Array): { start: number | null; end: number | null } {
  const isAt = (mark: readonly number[], at: number): boolean =>
    mark.every((byte, index) => output[at + index] === byte)
  const start = output.findIndex((byte, at) => byte === PNG_START[0] && isAt(PNG_START, at))
  if (start < 0) return { start: null, end: null }
  const last = output.findLastIndex((byte, at) => byte === PNG_END[0] && isAt(PNG_END, at))
  return { start, end: last < start + SIZE_END ? null : last + PNG_END.length }
}
