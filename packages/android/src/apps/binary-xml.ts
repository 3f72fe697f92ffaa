// Android's compiled XML (libs/androidfw/include/androidfw/ResourceTypes.h).

export const XML_CHUNK = {
  document: 0x0003,
  strings: 0x0001,
  resourceIds: 0x0180,
  element: 0x0102,
  end: 0x0103,
} as const
export const VALUE_TYPE = { string: 0x03, decimal: 0x10, hex: 0x11, boolean: 0x12 } as const

const UTF8_FLAG = 0x100
const MAX_ATTRIBUTES = 200
const MAX_STRING_BYTES = 64 * 1024
/** A few bytes can name the longest string 200 times. */
const MAX_REUSE = 50
const NO_STRING = 0xffffffff

function stringAt(view: DataView, pool: number, index: number): string {
  if (index >= view.getUint32(pool + 8, true)) throw new RangeError('no such string')
  const offset = view.getUint32(pool + view.getUint16(pool + 2, true) + 4 * index, true)
  let at = pool + view.getUint32(pool + 20, true) + offset
  const isUtf8 = (view.getUint32(pool + 16, true) & UTF8_FLAG) !== 0
  const [unitBytes, highBit] = isUtf8 ? [1, 0x80] : [2, 0x8000]
  const unit = (): number => {
    at += unitBytes
    return isUtf8 ? view.getUint8(at - 1) : view.getUint16(at - 2, true)
  }
  const length = (): number => {
    const first = unit()
    return first & highBit ? (first - highBit) * highBit * 2 + unit() : first
  }
  // UTF-8 has its length in characters, and then in bytes.
  if (isUtf8) length()
  const byteCount = length() * unitBytes
  if (byteCount > MAX_STRING_BYTES || at + byteCount > view.byteLength) throw new RangeError('a string is too long')
  return new TextDecoder(isUtf8 ? 'utf-8' : 'utf-16le').decode(
    new Uint8Array(view.buffer, view.byteOffset + at, byteCount),
  )
}

export interface XmlElement {
  name: string
  /** By resource id for Android's own attributes, whose names an obfuscator is free to blank, and else by name. */
  attributes: ReadonlyMap<string | number, string | number>
}

function readElement(view: DataView, at: number, text: (index: number) => string, ids: number | null): XmlElement {
  const idOf = (name: number): number =>
    ids !== null && 8 + 4 * name < view.getUint32(ids + 4, true) ? view.getUint32(ids + 8 + 4 * name, true) : 0
  const body = at + view.getUint16(at + 2, true)
  const [start = 0, stride = 0, count = 0] = [8, 10, 12].map((offset) => view.getUint16(body + offset, true))
  if (count > MAX_ATTRIBUTES) throw new RangeError('too many attributes')
  const attributes = new Map<string | number, string | number>()
  for (let index = 0; index < count; index++) {
    const attribute = body + start + index * stride
    const [name = 0, raw = 0, data = 0] = [4, 8, 16].map((offset) => view.getUint32(attribute + offset, true))
    const id = idOf(name)
    const type = view.getUint8(attribute + 15)
    const key = id || text(name)
    if (!id && raw !== NO_STRING) attributes.set(key, text(raw))
    else if (type === VALUE_TYPE.string) attributes.set(key, text(data))
    else if (type >= VALUE_TYPE.decimal && type <= VALUE_TYPE.boolean) attributes.set(key, data)
  }
  return { name: text(view.getUint32(body + 4, true)), attributes }
}

/** In document order. References to resources are left out. It throws a RangeError at anything malformed. */
export function* xmlElements(bytes: Uint8Array): Generator<XmlElement> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  let pool: number | null = null
  let ids: number | null = null
  let charsLeft = MAX_STRING_BYTES + MAX_REUSE * bytes.length
  const text = (index: number): string => {
    const found = stringAt(view, pool ?? bytes.length, index)
    charsLeft -= found.length + 1
    if (charsLeft < 0) throw new RangeError('its strings are used too often')
    return found
  }
  for (let at = view.getUint16(2, true); at < bytes.length; ) {
    const type = view.getUint16(at, true)
    const size = view.getUint32(at + 4, true)
    if (size < 8) throw new RangeError('a chunk has no size')
    if (type === XML_CHUNK.strings) pool ??= at
    if (type === XML_CHUNK.resourceIds) ids ??= at
    if (type === XML_CHUNK.element) yield readElement(view, at, text, ids ?? null)
    at += size
  }
}
