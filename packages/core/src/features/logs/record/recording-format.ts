// The files of a recording, as `record` writes them and `inspect` reads them. A member's gzip comment says where in the
// log it ends. Other readers pass over that, and it is written in one step with the lines.
import { promisify } from 'node:util'
import { gunzip, gzip } from 'node:zlib'

/** RFC 1952: deflate, with a comment and no time, on an unknown system. The comment starts with our name. */
const MEMBER_START = Buffer.concat([Buffer.from('1f8b08100000000000ff', 'hex'), Buffer.from('droiddeck ')])
const PLAIN_HEADER_BYTES = 10
/** No member's header is longer. */
export const MEMBER_HEADER_BYTES = 128

export interface RecordedName {
  name: string
  /** When the run started. */
  run: string
  /** A run's file number 0 holds only the gap for its deleted files. */
  number: number
}

export interface MemberMark {
  /** The last row of the log that the member accounts for. */
  cursor: string
  /** The run from whose end this one went on. */
  follows: string | null
}

export const fileNameOf = (run: string, number: number): string => `${run}-${String(number).padStart(5, '0')}.log.gz`
export const incompleteNameOf = (run: string): string => `${run}.incomplete`
export const incompleteRunOf = (name: string): string | null => /^(\w+)\.incomplete$/.exec(name)?.[1] ?? null

/** A recording's files among these names, in the order of writing. One that was unzipped since counts too, but once. */
export function recordedAmong(names: readonly string[]): RecordedName[] {
  const all = new Set(names)
  return names
    .flatMap((name) => {
      const [, run, number] = /^(\w+)-(\d{5,})\.log(?:\.gz)?$/.exec(name) ?? []
      return run === undefined || all.has(`${name}.gz`) ? [] : { name, run, number: Number(number) }
    })
    .sort((a, b) => a.run.localeCompare(b.run, 'en') || a.number - b.number)
}

export async function memberOf(text: string, mark: MemberMark | null): Promise<Buffer> {
  const plain = await promisify(gzip)(text)
  if (!mark) return plain
  const comment = `${mark.cursor}${mark.follows === null ? '' : ` after ${mark.follows}`}\0`
  return Buffer.concat([MEMBER_START, Buffer.from(comment), plain.subarray(PLAIN_HEADER_BYTES)])
}

/** Of the member with which these bytes start. */
export function markOf(bytes: Buffer): MemberMark | null {
  if (!bytes.subarray(0, MEMBER_START.length).equals(MEMBER_START)) return null
  const [comment = ''] = bytes.toString('latin1', MEMBER_START.length, MEMBER_HEADER_BYTES).split('\0')
  const [, cursor, follows = null] = /^(\S+)(?: after (\w+))?$/.exec(comment) ?? []
  return cursor === undefined ? null : { cursor, follows }
}

/** Of a file's last member that has a mark and is whole. */
export async function lastMarkIn(file: Buffer): Promise<MemberMark | null> {
  for (let rest = file; ; ) {
    const start = rest.lastIndexOf(MEMBER_START)
    if (start < 0) return null
    const member = rest.subarray(start)
    const isWhole = await promisify(gunzip)(member).then(Boolean, () => false)
    if (isWhole) return markOf(member)
    rest = rest.subarray(0, start)
  }
}
