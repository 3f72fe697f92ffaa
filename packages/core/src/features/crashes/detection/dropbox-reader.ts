// Reads what is new in a device's dropbox. When the clock is set back, as a board's is at every boot, Android gives
// the entries from the future the present time (DropBoxManagerService.createEntry). So an entry is known by its
// contents and its place in the list, and its time only spares reading it again.
import { createHash } from 'node:crypto'
import {
  commands,
  type DropboxEntry,
  isCrashTag,
  isUiautomatorCrash,
  type ListedDropboxEntry,
  parseDocument,
  parseDropboxList,
  parseDropboxTexts,
} from '@droiddeck/android'
import type { Store } from '../../../kernel/store/store.ts'
import type { Device } from '../../devices/index.ts'
import type { CrashReport } from '../history/crash-row.ts'
import { isZoneShift } from '../history/identity.ts'
import { type CatchUp, checkedDump } from './catch-up.ts'
import { type Dated, type ListPosition, RecordDating } from './record-dating.ts'
import { originOf } from './watched-log.ts'

/** So many mean that the device is gone or stuck. */
const MAX_FAILURES = 5
const HEADING = 'Drop box contents'

interface Entry extends ListedDropboxEntry, Pick<ListPosition, 'inSecond' | 'precedesBoot'> {
  /** Its time, its tag and its place among those that share both. */
  name: string
}

interface DatedEntry extends Entry {
  stamp: number
  digest: string
  report: ReturnType<typeof parseDocument>
  /** On the device's clock. */
  crashTime: number
  dated: Dated
}

interface KnownEntry {
  id: number
  /** null once the list no longer has it under the name that it had. */
  name: string | null
  stamp: number
  /** null while it could not be read. */
  digest: string | null
}

/** The oldest first. */
export async function listDropbox(run: CatchUp['run']): Promise<ListedDropboxEntry[]> {
  return parseDropboxList(checkedDump(await run(commands.dropboxList), HEADING))
}

const secondOf = ({ time, tag }: DropboxEntry): string => `${time} ${tag}`

function crashEntries(listed: readonly ListedDropboxEntry[]): Entry[] {
  const lastBoot = listed.findLastIndex(({ tag }) => tag === 'SYSTEM_BOOT')
  const counts = new Map<string, number>()
  const nextOf = (key: string): number => {
    const count = counts.get(key) ?? 0
    counts.set(key, count + 1)
    return count
  }
  return listed.flatMap((entry, index) => {
    if (!isCrashTag(entry.tag)) return []
    const name = `${secondOf(entry)} ${nextOf(secondOf(entry))}`
    return { ...entry, name, inSecond: nextOf(entry.time), precedesBoot: index < lastBoot }
  })
}

/** The headers before a tombstone are of the moment at which it was copied. */
function digestOf(tag: string, lines: readonly string[]): string {
  const start = tag === 'SYSTEM_TOMBSTONE' ? lines.findIndex((line) => line.startsWith('*** ')) : 0
  const text = lines.slice(Math.max(0, start)).join('\n').trim()
  return createHash('sha256').update(`${tag}\n${text}`).digest('hex').slice(0, 32)
}

/**
 * The entries that have to be read. Dropbox adds at its end, so after the first unknown name any name may be another
 * entry's by now. The known entries that may have moved lose their names.
 */
function takeUnread(store: Store, known: readonly KnownEntry[], listed: readonly Entry[]): Entry[] {
  const digests = new Map(known.map(({ name, digest }) => [name, digest]))
  const firstUnknown = listed.findIndex(({ name }) => !digests.has(name))
  const unmoved = new Set(listed.slice(0, firstUnknown < 0 ? undefined : firstUnknown).map(({ name }) => name))
  const moved = known.filter(({ name }) => name !== null && !unmoved.has(name)).map(({ id }) => id)
  if (moved.length > 0)
    store.run('UPDATE dropboxEntries SET name = NULL WHERE id IN (SELECT value FROM json_each(:ids))', {
      ids: JSON.stringify(moved),
    })
  return listed.filter(({ name }) => !unmoved.has(name) || digests.get(name) === null)
}

class DropboxRead {
  readonly #catchUp: CatchUp
  readonly #dating: RecordDating
  readonly #unread: readonly Entry[]

  constructor(catchUp: CatchUp, dating: RecordDating, unread: readonly Entry[]) {
    this.#catchUp = catchUp
    this.#dating = dating
    this.#unread = unread
  }

  /** dumpsys prints all entries of one second and tag together. */
  async readSecond(entries: readonly [Entry, ...Entry[]]): Promise<void> {
    const { history, run, onStored } = this.#catchUp
    const [{ printedTime, tag }] = entries
    const dump = checkedDump(await run(commands.dropboxPrint({ time: printedTime, tag })), HEADING)
    const texts = new Map(
      parseDropboxTexts(dump).map((text, index) => [`${secondOf(text.entry)} ${index}`, text.lines]),
    )
    const documents: DatedEntry[] = []
    for (const entry of entries) {
      const lines = texts.get(entry.name)
      const stamp = this.#stampOf(entry.time)
      if (lines && stamp !== null) documents.push(await this.#date(entry, stamp, lines))
    }
    // Another process may be reading the same entries.
    onStored(history.store.transaction(() => documents.flatMap((document) => this.#store(document))))
  }

  /** An entry that failed keeps its place, or all that follow it would count as moved. */
  noteUnread(entries: readonly Entry[]): void {
    const { deviceKey, history } = this.#catchUp
    for (const entry of entries)
      history.store.run(
        'INSERT OR IGNORE INTO dropboxEntries (deviceKey, name, stamp) VALUES (:deviceKey, :name, :stamp)',
        {
          deviceKey,
          name: entry.name,
          stamp: this.#stampOf(entry.time) ?? 0,
        },
      )
  }

  #stampOf(text: string | null): number | null {
    const { device } = this.#catchUp
    return device.zone.parse(text ?? '', device.now())
  }

  async #date(entry: Entry, stamp: number, lines: readonly string[]): Promise<DatedEntry> {
    const report = parseDocument(lines, entry.tag)
    // A report's own time is more exact, and dropbox never changes it.
    const time = this.#stampOf(report?.time ?? null) ?? stamp
    const position = { ...entry, index: this.#unread.indexOf(entry), count: this.#unread.length }
    const dated = await this.#dating.date(time, position)
    return { ...entry, stamp, digest: digestOf(entry.tag, lines), report, crashTime: time, dated }
  }

  #store({ name, tag, isLost, stamp, digest, report, crashTime, dated }: DatedEntry): number[] {
    const { deviceKey, history } = this.#catchUp
    if (this.#recognises(name, stamp, digest)) return []
    history.store.run(
      `INSERT OR REPLACE INTO dropboxEntries (deviceKey, name, stamp, digest, lostTag, occurredAt)
       VALUES (:deviceKey, :name, :stamp, :digest, :lostTag, :occurredAt)`,
      { deviceKey, name, stamp, digest, lostTag: isLost ? tag : null, occurredAt: dated.occurredAt },
    )
    if (!report || isUiautomatorCrash(report)) return []
    const column = tag === 'SYSTEM_TOMBSTONE' ? 'tombstoneDigest' : 'dropboxDigest'
    const found: CrashReport = { ...report, ...originOf(this.#catchUp, crashTime), ...dated, source: 'dropbox' }
    return history.record([{ ...found, entry: { column, digest } }])
  }

  /** Gives a known entry its new name. On Android 7 two crashes may have one text, but a later one has not moved. */
  #recognises(name: string, stamp: number, digest: string): boolean {
    const { deviceKey, history } = this.#catchUp
    const alike = history.store.all<KnownEntry>(
      'SELECT * FROM dropboxEntries WHERE deviceKey = :deviceKey AND digest = :digest ORDER BY id DESC',
      { deviceKey, digest },
    )
    if (alike.some((known) => known.name === name)) return true
    const moved = alike.find(
      (known) => known.name === null && (stamp < known.stamp || isZoneShift(stamp - known.stamp)),
    )
    if (!moved) return false
    const sql = 'UPDATE OR REPLACE dropboxEntries SET name = :name, stamp = :stamp WHERE id = :id'
    history.store.run(sql, { id: moved.id, name, stamp })
    return true
  }
}

/** Only the entries that are new, since all of dropbox could be 10 MB each time. One that fails holds up no other. */
export async function readDropbox(catchUp: CatchUp): Promise<void> {
  const { deviceKey, history, run } = catchUp
  const { store } = history
  const dating = await RecordDating.start(catchUp, 'dropbox')
  // What another process stores from here on may be newer than the list, and is left alone.
  const known = store.all<KnownEntry>('SELECT * FROM dropboxEntries WHERE deviceKey = :deviceKey', { deviceKey })
  const listed = crashEntries(await listDropbox(run))
  const unread = takeUnread(store, known, listed)
  const read = new DropboxRead(catchUp, dating, unread)
  const failures: unknown[] = []
  // The newest come first: someone may be waiting for its trace, and the log's crash of a pid is that pid's latest.
  for (const [first, ...others] of Map.groupBy(unread.toReversed(), secondOf).values()) {
    if (!first || failures.length >= MAX_FAILURES) break
    await read.readSecond([first, ...others]).catch((error: unknown) => failures.push(error))
  }
  store.transaction(() => read.noteUnread(unread))
  if (failures.length > 0) throw failures[0]
  store.run('DELETE FROM dropboxEntries WHERE name IS NULL AND id IN (SELECT value FROM json_each(:ids))', {
    ids: JSON.stringify(known.map(({ id }) => id)),
  })
  dating.finish()
}

/** The stamp since which dropbox has an entry for every crash. null if it is empty. */
export async function dropboxReach(device: Device, signal: AbortSignal): Promise<number | null> {
  const entries = await listDropbox((argv) => device.run(argv, signal))
  const stamps = entries.flatMap(({ time }) => device.zone.parse(time, device.now()) ?? [])
  // Its times are cut to the second.
  return stamps.length > 0 ? Math.min(...stamps) + 999 : null
}
