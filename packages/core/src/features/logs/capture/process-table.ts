import {
  appIdOf,
  detached,
  type EntryBatch,
  isAppUid,
  isStartingApp,
  type ListedPackage,
  type ListedProcess,
  type ProcessLine,
  UNKNOWN_UID,
} from '@droiddeck/android'
import { processId } from '../history/process-ids.ts'
import type { LogBlock } from '../ring/block.ts'
import { loadBlock } from '../ring/kept-blocks.ts'
import type { LogRing } from '../ring/ring.ts'
import type { LoggedProcess } from '../store/rows.ts'

/** After this long without an entry, a pid may have passed to another process, and is looked up again. */
const SILENCE_MS = 5 * 60_000
/** A process's last entries may follow the news of its death. */
const LAST_WORDS_MS = 2000
/** A process's first entries may precede the news of its start. */
const FIRST_WORDS_MS = 10_000
const MAX_LOOKUPS = 5
const RECENT_PIDS = 1024
/** In a crash loop the log names every process, so nothing else would ask for the listing by which the dead are forgotten. */
const LIVES_PER_LOOKUP = 1000
/** How many lives wait for the first package list, and how many for a later one. The oldest give way. */
const MAX_AWAITING = { first: 50_000, later: 2000 }
/** Of a stored log, so many blocks at the most are read for the processes that still run. `ps` names the others. */
const RESUMED_BLOCKS = 8

interface Life extends LoggedProcess {
  readonly firstSeq: number
  readonly firstTime: number
  /** Later entries under this pid are not taken for this process's. */
  validUntil: number
  /** Until then, an entry under this pid and uid needs no closer look. */
  checkedUntil: number
  namedBy: 'log' | 'ps' | 'earlier-life' | null
  /** What ActivityManager said when it started the process. */
  start: { uid: number | null; componentPackage: string | null } | null
  isOver: boolean
  hasEndRow: boolean
  lookups: number
}

/** Which process and package each pid stands for, as the log goes by. Pids are reused, so each has a series of lives. */
export class ProcessTable {
  readonly #ring: LogRing
  readonly #current = new Map<number, Life>()
  /** In front of `#current`, which is too slow to ask for every entry. */
  readonly #recent = Array.from<Life | undefined>({ length: RECENT_PIDS })
  readonly #unnamed = new Set<Life>()
  /** Those that a package list may say more of, though their rows have left memory. */
  readonly #awaitingPackages = new Set<Life>()
  #livesSinceLookup = 0
  #packages: { names: ReadonlySet<string>; byAppId: Map<number | null, ListedPackage[]> } | null = null

  constructor(ring: LogRing) {
    this.#ring = ring
  }

  get needsLookup(): boolean {
    return this.#unnamed.size > 0 || this.#livesSinceLookup >= LIVES_PER_LOOKUP
  }

  /** Whether a process waits whose app the package list does not know, as after an install. */
  get needsPackages(): boolean {
    const known = this.#packages?.byAppId
    return !known || [...this.#unnamed].some(({ uid }) => isAppUid(uid) && !known.has(appIdOf(uid)))
  }

  /** Fills `writers`, from `start` up to `end`, with the process that wrote each of those entries. */
  findWriters({ pids, uids, times }: EntryBatch, start: number, end: number, writers: LoggedProcess[]): void {
    const recent = this.#recent
    for (let index = start; index < end; index++) {
      const pid = pids[index] ?? 0
      const life = recent[pid & (RECENT_PIDS - 1)]
      const isKnown =
        life !== undefined && life.pid === pid && life.uid === uids[index] && (times[index] ?? 0) <= life.checkedUntil
      writers[index] = isKnown ? life : this.writerOf(pid, uids[index] ?? 0, times[index] ?? 0)
    }
  }

  writerOf(pid: number, uid: number, time: number): Life {
    let life = this.#current.get(pid)
    if (!life || life.uid !== uid || time > life.validUntil) life = this.#reconsider(life, pid, uid, time)
    if (!life.isOver) life.validUntil = time + SILENCE_MS
    life.checkedUntil = Math.min(life.validUntil, time + LAST_WORDS_MS)
    this.#recent[pid & (RECENT_PIDS - 1)] = life
    return life
  }

  /** Takes in what the log says of a process, and adds the row for its start or end. */
  learn(parsed: ProcessLine, time: number): void {
    const line = detached(parsed)
    let life = this.#current.get(line.pid)
    if (line.kind === 'started') {
      const isSame = life && !life.isOver && !life.start && Math.abs(time - life.firstTime) < FIRST_WORDS_MS
      if (!life || !isSame) life = this.#begin(line.pid, UNKNOWN_UID, time)
      life.start = { uid: line.uid, componentPackage: line.componentPackage }
    } else if (line.name !== null) {
      const isAnother =
        life?.namedBy === 'log'
          ? life.name !== line.name
          : life?.isOver && time > life.validUntil && life.name !== line.name
      if (!life || isAnother) life = this.#begin(line.pid, UNKNOWN_UID, time)
    }
    if (!life) return
    if (line.name !== null) this.#name(life, line.name, 'log')

    if (line.kind === 'started') this.#ring.addMarker(time, { kind: 'process-started', process: life, reason: null })
    if (line.kind === 'ended' && !life.hasEndRow && life.name !== null) {
      end(life, time)
      this.#ring.addMarker(time, { kind: 'process-ended', process: life, reason: line.reason })
    }
  }

  /** Call this before running `ps`, and what it returns with the listing: `ps` cannot speak for later processes. */
  beginLookup(): (listing: readonly ListedProcess[], now: number) => void {
    this.#livesSinceLookup = 0
    const asked = [...this.#unnamed]
    const namedByPs = [...this.#current.values()].filter((life) => life.namedBy === 'ps' && !life.isOver)
    return (listing, now) => {
      const byPid = new Map(listing.map((process) => [process.pid, process]))
      for (const life of listing.length > 0 ? namedByPs : []) {
        if (!byPid.has(life.pid)) Object.assign(life, { isOver: true, validUntil: now + LAST_WORDS_MS })
      }
      if (listing.length > 0) this.#forgetLongGone(byPid, now)
      for (const life of asked.filter((waiting) => this.#unnamed.has(waiting))) {
        const listed = this.#current.get(life.pid) === life ? byPid.get(life.pid) : undefined
        const isPending = listing.length === 0 || (listed && isStartingApp(listed))
        if (isPending && ++life.lookups < MAX_LOOKUPS) continue
        this.#unnamed.delete(life)
        if (listed && !isPending && !isAnotherUser(life, listed.uid ?? UNKNOWN_UID, now))
          this.#name(life, detached(listed.name), 'ps')
      }
    }
  }

  setPackages(packages: readonly ListedPackage[]): void {
    const isFirst = this.#packages === null
    this.#packages = {
      names: new Set(packages.map(({ name }) => name)),
      byAppId: Map.groupBy(packages, ({ appId }) => appId),
    }
    // An app id is handed out again after an uninstall, so a later list only fills in what is unknown.
    for (const life of new Set([...this.#awaitingPackages, ...this.#current.values()])) {
      if (isFirst || life.package === null) this.#assignPackage(life)
      if (life.package !== null || !isAppUid(life.start?.uid ?? life.uid)) this.#awaitingPackages.delete(life)
    }
  }

  /** Takes up the processes at the end of a stored log, in the same boot. `now` is on the device's clock. */
  resume(bootSeq: number, now: number): void {
    const ring = this.#ring
    const lastStamp = ring.lastStamp(bootSeq) ?? now
    const recent = ring.blocksBackTo(bootSeq).take(RESUMED_BLOCKS)
    const blocks = [...recent.filter(({ maxTime }) => maxTime >= lastStamp - SILENCE_MS)].map((kept) => loadBlock(kept))
    // Each block that is loaded has its own object for a life. The open block's must go on being the one that is named.
    const byId = new Map<unknown, Life>()
    const lifeOf = (stored: LoggedProcess): Life => {
      const id = processId(stored) ?? stored
      const life = byId.get(id) ?? storedLife(stored, bootSeq)
      byId.set(id, life)
      return life
    }
    for (const { processes, markers } of blocks) {
      processes.values.forEach(lifeOf)
      for (const marker of markers.values())
        if (marker.kind !== 'gap' && marker.kind !== 'cleared') lifeOf(marker.process)
    }
    for (const block of blocks.reverse()) this.#resumeRows(block, Math.max(0, bootSeq - block.firstSeq), lifeOf)
    for (const life of this.#current.values()) {
      if (life.name === null && !life.isOver && now <= life.validUntil) this.#unnamed.add(life)
    }
  }

  /** After a reboot, no pid means what it did, and Android hands out the app ids of uninstalled apps again. */
  forgetAll(): void {
    this.#packages = null
    this.#awaitingPackages.clear()
    this.#current.clear()
    this.#recent.fill(undefined)
    this.#unnamed.clear()
  }

  #resumeRows(block: LogBlock, firstRow: number, lifeOf: (stored: LoggedProcess) => Life): void {
    const writers = block.processes.values.map(lifeOf)
    for (let row = firstRow; row < block.rowCount; row++) {
      const marker = block.priorities[row] === 0 ? block.markers.get(row) : undefined
      if (marker?.kind === 'gap' || marker?.kind === 'cleared') continue
      const life = marker ? lifeOf(marker.process) : (writers[block.processes.slots[row] ?? 0] as Life)
      const time = block.time(row)
      this.#current.set(life.pid, life)
      if (marker) life.namedBy = 'log'
      if (marker?.kind === 'process-ended') end(life, time)
      if (!life.isOver) life.validUntil = time + SILENCE_MS
    }
  }

  /** Their entries keep their names. Only a later entry under such a pid would have asked this table. */
  #forgetLongGone(running: ReadonlyMap<number, unknown>, now: number): void {
    for (const [pid, life] of this.#current) {
      if (!running.has(pid) && life.validUntil + SILENCE_MS < now) this.#current.delete(pid)
    }
  }

  #reconsider(known: Life | undefined, pid: number, uid: number, time: number): Life {
    if (!known || isAnotherUser(known, uid, time)) return this.#begin(pid, uid, time)
    if (time > known.validUntil && (known.isOver || !this.#unnamed.has(known))) {
      const life = this.#begin(pid, uid, time)
      if (!known.isOver && known.name !== null) {
        Object.assign(life, { name: known.name, package: known.package, start: known.start, namedBy: 'earlier-life' })
      }
      return life
    }
    if (known.uid <= 0 && known.uid !== uid) {
      known.uid = uid
      this.#assignPackage(known, true)
    }
    return known
  }

  #begin(pid: number, uid: number, time: number): Life {
    const life: Life = {
      pid,
      uid,
      name: null,
      package: null,
      firstSeq: this.#ring.endSeq,
      firstTime: time,
      validUntil: time + SILENCE_MS,
      checkedUntil: time,
      namedBy: null,
      start: null,
      isOver: false,
      hasEndRow: false,
      lookups: 0,
    }
    life.package = this.#packageOf(life)
    const earlier = this.#current.get(pid)
    if (earlier) this.#unnamed.delete(earlier)
    this.#current.set(pid, life)
    this.#recent[pid & (RECENT_PIDS - 1)] = life
    this.#unnamed.add(life)
    this.#livesSinceLookup++
    const awaiting = this.#awaitingPackages.add(life)
    const limit = this.#packages ? MAX_AWAITING.later : MAX_AWAITING.first
    if (awaiting.size > limit) awaiting.delete(awaiting.values().next().value ?? life)
    return life
  }

  #name(life: Life, name: string, source: 'log' | 'ps'): void {
    const isNews = life.name !== name
    if (isNews && life.namedBy === 'earlier-life') life.start = null
    Object.assign(life, { name, namedBy: source })
    this.#unnamed.delete(life)
    this.#assignPackage(life, isNews)
  }

  #assignPackage(life: Life, hasChanged = false): void {
    const found = this.#packageOf(life)
    if (found === life.package && !hasChanged) return
    life.package = found
    this.#ring.amendProcess(life, life.firstSeq)
  }

  /** A process is usually named after its package, but `android:process` may name it anything. */
  #packageOf({ name, uid: loggedUid, start, namedBy }: Life): string | null {
    const base = name?.split(':')[0] ?? null
    if (base && (base === start?.componentPackage || this.#packages?.names.has(base))) return base
    const uid = start?.uid ?? loggedUid
    const [owner, sharer] = (isAppUid(uid) && this.#packages?.byAppId.get(appIdOf(uid))) || []
    if (owner && !sharer) return owner.name
    const isApp = namedBy === 'log' || isAppUid(uid)
    return start?.componentPackage ?? (isApp && base && /^\w+(\.\w+)+$/.test(base) ? base : null)
  }
}

function end(life: Life, time: number): void {
  Object.assign(life, { hasEndRow: true, isOver: true, validUntil: time + LAST_WORDS_MS })
}

/** The history knows a life by its object, so the stored one becomes the life. */
function storedLife(stored: LoggedProcess, firstSeq: number): Life {
  const isNamed = stored.name !== null
  const rest: Omit<Life, keyof LoggedProcess> = {
    firstSeq,
    firstTime: 0,
    validUntil: 0,
    checkedUntil: 0,
    namedBy: isNamed ? 'ps' : null,
    // What told its package is not stored. As a component's package, it stands unless a package list says otherwise.
    start: isNamed ? { uid: null, componentPackage: stored.package } : null,
    isOver: false,
    hasEndRow: false,
    lookups: 0,
  }
  return Object.assign(stored, rest)
}

/** A process may start as root and drop to its own uid, but not after a long silence, and never moves between two others. */
function isAnotherUser(life: Life, uid: number, time: number): boolean {
  if (life.uid === uid || life.uid === UNKNOWN_UID || uid === UNKNOWN_UID) return false
  return (life.uid > 0 && uid > 0) || time > life.validUntil
}
