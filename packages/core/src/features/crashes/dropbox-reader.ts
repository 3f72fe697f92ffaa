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
import type { Store } from '../../kernel/store/store.ts'
import { type CatchUp, checkedDump, originOf } from './catch-up.ts'
import type { Sighting } from './history.ts'
import { isZoneShift } from './identity.ts'
import { type PlaceInList, RecordDating } from './record-dating.ts'

/** So many mean that the device is gone or stuck. */
const MAX_FAILURES = 5
const HEADING = 'Drop box contents'

interface Entry extends ListedDropboxEntry, Pick<PlaceInList, 'inSecond' | 'precedesBoot'> {
  /** Its time, its tag and its place among those that share both. */
  name: string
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
    const { history, run, found } = this.#catchUp
    const [{ printedTime, tag }] = entries
    const dump = checkedDump(await run(commands.dropboxPrint({ time: printedTime, tag })), HEADING)
    const texts = new Map(
      parseDropboxTexts(dump).map((text, index) => [`${secondOf(text.entry)} ${index}`, text.lines]),
    )
    // Another process may be reading the same entries.
    const ids = history.store.transaction(() =>
      entries.flatMap((entry) => {
        const lines = texts.get(entry.name)
        return lines ? this.#store(entry, lines) : []
      }),
    )
    found(ids)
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
    const { log } = this.#catchUp
    return log.zone.parse(text ?? '', log.now())
  }

  #store(entry: Entry, lines: readonly string[]): number[] {
    const { deviceKey, history } = this.#catchUp
    const { name, tag, isLost } = entry
    const stamp = this.#stampOf(entry.time)
    const digest = digestOf(tag, lines)
    if (stamp === null || this.#recognises(name, stamp, digest)) return []
    const report = parseDocument(lines, tag)
    // A report's own time is more exact, and dropbox never changes it.
    const time = this.#stampOf(report?.time ?? null) ?? stamp
    const dated = this.#dating.date(time, { ...entry, index: this.#unread.indexOf(entry), count: this.#unread.length })
    history.store.run(
      `INSERT OR REPLACE INTO dropboxEntries (deviceKey, name, stamp, digest, lostTag, occurredAt)
       VALUES (:deviceKey, :name, :stamp, :digest, :lostTag, :occurredAt)`,
      { deviceKey, name, stamp, digest, lostTag: isLost ? tag : null, occurredAt: dated.occurredAt },
    )
    if (!report || isUiautomatorCrash(report)) return []
    const column = tag === 'SYSTEM_TOMBSTONE' ? 'tombstoneDigest' : 'dropboxDigest'
    const sighting: Sighting = { ...report, ...originOf(this.#catchUp, time), ...dated, source: 'dropbox' }
    return history.record([{ ...sighting, entry: { column, digest } }])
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
