// Reads a saved file in one pass, and keeps no more of it than its crashes.
import {
  appOf,
  type Crash,
  crashOf,
  type Dumps,
  FoundCrashes,
  type LogCounts,
  type LogListener,
  LogTally,
  mappingIdOf,
  retrace,
  type SavedReport,
  stampText,
} from '@droiddeck/android'
import { DroidDeckError } from '../../kernel/error.ts'
import { onHostFile } from '../../kernel/host-files/host-io.ts'
import { isVerifiedBy, readMapping, whyForeign } from '../crashes/index.ts'
import { type ByteReader, type Collectors, type FileKind, unreadable } from './byte-reader.ts'
import { MAX_FILE_BYTES, type Part, partsOf, tooLarge } from './containers.ts'
import { readerFor } from './formats.ts'

const HEAD_BYTES = 64 * 1024
const MAX_CRASHES = 100_000
const MAX_CRASH_CHARS = 256 * 1024 * 1024

export interface SavedFile extends Dumps {
  kind: FileKind
  log: LogCounts | null
  reports: SavedReport[]
  notes: string[]
}

export type Inspection = Omit<SavedFile, 'reports'> & { crashes: Crash[] }

function checkRoom({ count, chars }: FoundCrashes): void {
  const excess = count > MAX_CRASHES ? '100,000 crashes' : chars > MAX_CRASH_CHARS && '256 MB of distinct crash reports'
  if (excess) throw new DroidDeckError('LIMIT_EXCEEDED', `It holds over ${excess}. Split it.`)
}

async function readPart(
  part: Part,
  collectors: Collectors,
  named: (note: string) => string,
): Promise<ReturnType<ByteReader['end']>> {
  const head: Buffer[] = []
  let [reader, bytes]: [ByteReader | null, number] = [null, 0]
  const start = (): ByteReader => {
    const first = Buffer.concat(head.splice(0))
    const chosen = readerFor(first.subarray(0, HEAD_BYTES), collectors)
    chosen.push(first)
    return chosen
  }
  await part.pour((chunk) => {
    bytes += chunk.length
    if (bytes > MAX_FILE_BYTES) throw tooLarge()
    if (reader) reader.push(chunk)
    else if (head.push(chunk) && bytes >= HEAD_BYTES) reader = start()
    checkRoom(collectors.crashes)
  })
  if (bytes === 0) throw unreadable(named(collectors.notes[0] ?? 'It is empty.'))
  return (reader ?? start()).end()
}

/** `name` is what errors and notes call it, since the path of a file from a browser means nothing to its user. */
export async function readSavedFile(
  path: string,
  signal: AbortSignal,
  listener: LogListener | null = null,
  name = path,
): Promise<SavedFile> {
  const [crashes, notes] = [new FoundCrashes(), [] as string[]]
  const log = new LogTally(crashes, Date.now(), listener)
  const named = (note: string): string => note.replaceAll(path, () => name)
  let main: ReturnType<ByteReader['end']> = { kind: 'logcat' }
  try {
    await onHostFile(path, async () => {
      for await (const part of partsOf(path, notes, signal)) {
        const tally = part.isMain ? log : new LogTally(crashes, 0, null)
        const reading = readPart(part, { log: tally, crashes, notes }, named)
        if (part.isMain) main = await reading
        else
          await reading.catch((error: Error) =>
            signal.aborted ? Promise.reject(error) : notes.push(`${part.name} was passed over. ${error.message}`),
          )
        log.end()
        checkRoom(crashes)
      }
    })
  } catch (cause) {
    if (!(cause instanceof DroidDeckError)) throw cause
    if (cause.message.includes(path) || cause.message.startsWith(`${name} `)) throw cause
    throw new DroidDeckError(cause.code, `${name}: ${cause.message}`, { cause })
  }
  const { kind, meminfo = null, gfxinfo = null, exits = [] } = main
  for (const tag of log.unread)
    notes.push(`Lines tagged ${tag} look like a crash, in a form that is not among those listed.`)
  if (log.gapCount > 0) notes.push(`Gaps in the log, where lines and crashes may be missing: ${log.gapCount}.`)
  const hasLog = kind.startsWith('logcat') || log.counts.entries > 0
  return {
    kind,
    log: hasLog ? log.counts : null,
    reports: crashes.reports,
    meminfo,
    gfxinfo,
    exits,
    notes: notes.map(named),
  }
}

/** Where a file has crashes of several apps, the mapping is for those whose package it knows. */
async function retraced(
  reports: SavedReport[],
  path: string,
  notes: string[],
  signal: AbortSignal,
): Promise<SavedReport[]> {
  const java = reports.filter(({ kind }) => kind !== 'native')
  const mapping = await readMapping(path, [...new Set(java.map(({ text }) => text))], signal)
  const fitting = java.filter(({ text }) => whyForeign(mapping, text) === null)
  const named = fitting.filter(({ process }) => mapping.hasPackage(appOf(process)))
  const candidates = named.length > 0 ? named : fitting
  // Without an id, the latest version is taken for the mapping's, and the note says so.
  const version = candidates.findLast(({ versionCode }) => versionCode)?.versionCode
  const own = new Set(
    candidates.filter(({ text, versionCode }) => mappingIdOf(text) || (versionCode ?? version) === version),
  )
  const reason = java[0] ? whyForeign(mapping, java[0].text) : 'the file has no Java crash or ANR'
  if (own.size === 0) throw new DroidDeckError('MAPPING_MISMATCH', `${path} was not applied, since ${reason}.`)
  const apps = new Set([...own].map(({ process }) => appOf(process) ?? 'an unnamed process'))
  notes.push(
    `The mapping was applied to ${own.size} of ${reports.length} crashes, of ${[...apps].join(', ')}${version ? ` at version code ${version}` : ''}.`,
  )
  if ([...own].some(({ text }) => !isVerifiedBy(mapping.id, mappingIdOf(text))))
    notes.push("The mapping is unverified. No id ties it to the crashed build, so the names may be another build's.")
  return reports.map((report) => (own.has(report) ? { ...report, text: retrace(report.text, mapping) } : report))
}

export async function inspectFile(path: string, mapping: string | undefined, signal: AbortSignal): Promise<Inspection> {
  const { kind, log, reports, ...rest } = await readSavedFile(path, signal)
  const shown = mapping === undefined ? reports : await retraced(reports, mapping, rest.notes, signal)
  return { kind, log, crashes: shown.map((report) => crashOf(report, report.time && stampText(report.time))), ...rest }
}
