// A story's bytes in the store. With each field's values side by side, real logs take half of what deflated rows do.
import { constants, inflateSync, zstdCompressSync, zstdDecompressSync } from 'node:zlib'
import { decodeMessages, encodeMessages } from '@droiddeck/messages'
import type { Story } from './story.ts'

const ZSTD_MAGIC = 0xfd2fb528
const LEVEL = 9

interface Columns {
  /** Each list of fields that a row has. Entries, gaps and events differ. */
  shapes: string[]
  shapeOfRow: number[]
  values: Record<string, unknown[]>
}

function columnsOf(rows: readonly object[]): Columns {
  const shapes: string[] = []
  const values: Columns['values'] = {}
  const shapeOfRow = rows.map((row) => {
    const fields = Object.entries(row).filter(([, value]) => value !== undefined)
    for (const [name, value] of fields) {
      values[name] ??= []
      values[name].push(value)
    }
    const shape = fields.map(([name]) => name).join()
    if (!shapes.includes(shape)) shapes.push(shape)
    return shapes.indexOf(shape)
  })
  return { shapes, shapeOfRow, values }
}

function rowsOf({ shapes, shapeOfRow, values }: Columns): object[] {
  const columns = new Map(Object.entries(values).map(([name, column]) => [name, column.values()]))
  const fields = shapes.map((shape) => shape.split(','))
  return shapeOfRow.map((shape) =>
    Object.fromEntries((fields[shape] ?? []).map((name) => [name, columns.get(name)?.next().value])),
  )
}

export function packStory(story: Story): Buffer {
  const json = Buffer.from(JSON.stringify(encodeMessages({ ...story, rows: columnsOf(story.rows) })))
  return zstdCompressSync(json, {
    pledgedSrcSize: json.length,
    params: { [constants.ZSTD_c_compressionLevel]: LEVEL, [constants.ZSTD_c_checksumFlag]: 1 },
  })
}

/**
 * Up to 0.3.0 a story was deflated JSON. A story is one zstd frame, since Node 22 reads no second one. That Node also gives
 * a part of a frame that is cut short, which then fails as JSON.
 */
export function unpackStory(bytes: Uint8Array): Story {
  if (Buffer.from(bytes.subarray(0, 4)).readUInt32LE() !== ZSTD_MAGIC)
    return decodeMessages<Story>(JSON.parse(inflateSync(bytes).toString()))
  const packed = decodeMessages<Omit<Story, 'rows'> & { rows: Columns }>(
    JSON.parse(zstdDecompressSync(bytes).toString()),
  )
  return { ...packed, rows: rowsOf(packed.rows) as Story['rows'] }
}
