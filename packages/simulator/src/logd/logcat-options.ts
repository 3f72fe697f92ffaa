// The options of logcat/logcat.cpp that this model has. It refuses the others, where ignoring them would mislead.
import { parseArgs } from 'node:util'
import { API, bufferId, LOG_BUFFERS, type LogBuffer, parseLevel, priorityOf } from '@droiddeck/android'
import type { ReadRequest } from './store.ts'

const TEXT_FORMATS = ['threadtime', 'raw', 'brief', 'time', 'tag'] as const
export type TextFormat = (typeof TEXT_FORMATS)[number]

const SILENT = Number.POSITIVE_INFINITY

export interface LogcatOptions {
  buffers: LogBuffer[]
  request: ReadRequest
  format: TextFormat | 'binary'
  /** The lowest priority that is printed, by tag, and under `*` for all other tags. */
  priorities: Map<string, number>
  pid: number | null
  /** It counts entries, and only those that are printed as text. */
  maxCount: number
  clears: boolean
  newSize: number | null
  printsSizes: boolean
  printsStatistics: boolean
}

const OPTIONS = {
  binary: { type: 'boolean', short: 'B' },
  buffer: { type: 'string', short: 'b', multiple: true },
  clear: { type: 'boolean', short: 'c' },
  dump: { type: 'boolean', short: 'd' },
  format: { type: 'string', short: 'v' },
  'buffer-size': { type: 'boolean', short: 'g' },
  'set-size': { type: 'string', short: 'G' },
  'max-count': { type: 'string', short: 'm' },
  pid: { type: 'string' },
  silent: { type: 'boolean', short: 's' },
  statistics: { type: 'boolean', short: 'S' },
  'dump-from': { type: 'string', short: 't' },
  'follow-from': { type: 'string', short: 'T' },
} as const

function buffersNamed(name: string, sdk: number): LogBuffer[] {
  const existing = LOG_BUFFERS.filter((buffer) => buffer !== 'stats' || sdk >= API.android9)
  if (name === 'all') return existing
  if (name === 'default') return ['main', 'system', 'crash', ...(sdk < API.android11 ? [] : (['kernel'] as const))]
  const named = existing.filter((buffer) => buffer === name)
  if (named.length === 0) throw new Error(`Unknown buffer '${name}' listed for -b.`)
  return named
}

function parseStart(from: string | undefined): Pick<ReadRequest, 'tail' | 'after'> {
  if (from === undefined) return { tail: 0, after: 0 }
  if (/^\d+$/.test(from)) return { tail: Math.max(1, Number(from)), after: 0 }
  const [, seconds, fraction = ''] = /^(\d+)\.(\d+)$/.exec(from) ?? []
  if (!seconds) throw new Error(`-T '${from}' not in time format.`)
  return { tail: 0, after: Number(seconds) * 1e6 + Number(fraction.padEnd(6, '0').slice(0, 6)) }
}

function parseFilter(filter: string): [tag: string, priority: number] {
  const [tag = '', letter = 'V'] = filter.split(':')
  if (letter.toUpperCase() === 'S') return [tag, SILENT]
  const level = parseLevel(letter)
  if (!level) throw new Error(`Invalid filter expression '${filter}'.`)
  return [tag, priorityOf(level)]
}

function parseSize(size: string): number {
  const [, number, unit = ''] = /^(\d+)([KM]?)$/i.exec(size) ?? []
  if (!number) throw new Error('-G must be specified as <num><multiplier>.')
  return Number(number) * 1024 ** ['', 'K', 'M'].indexOf(unit.toUpperCase())
}

export function parseLogcatOptions(args: string[], sdk: number): LogcatOptions {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true })
  const named = (values.buffer ?? ['default']).flatMap((list) => list.split(','))
  const wanted = named.flatMap((name) => buffersNamed(name, sdk))
  const buffers = LOG_BUFFERS.filter((buffer) => wanted.includes(buffer))
  const format = TEXT_FORMATS.find((name) => name === (values.format ?? 'threadtime'))
  if (!format) throw new Error(`this simulated logcat has only these formats: ${TEXT_FORMATS.join(' ')}`)
  const filters = [...(values.silent ? ['*:S'] : []), ...positionals.flatMap((list) => list.split(/[ ,]+/))]
  return {
    buffers,
    request: {
      buffers: buffers.map(bufferId),
      follows: !values.dump && values['dump-from'] === undefined,
      ...parseStart(values['dump-from'] ?? values['follow-from']),
    },
    format: values.binary ? 'binary' : format,
    priorities: new Map(filters.map(parseFilter)),
    pid: values.pid ? Number(values.pid) : null,
    maxCount: Number(values['max-count'] ?? Number.POSITIVE_INFINITY),
    clears: values.clear ?? false,
    newSize: values['set-size'] ? parseSize(values['set-size']) : null,
    printsSizes: values['buffer-size'] ?? false,
    printsStatistics: values.statistics ?? false,
  }
}
