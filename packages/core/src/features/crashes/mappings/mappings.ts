// Which mapping file belongs to which crash, and applying it. One is applied only to its own build.
import { copyFile, rename } from 'node:fs/promises'
import { join } from 'node:path'
import { retrace } from '@droiddeck/android'
import type { Work } from '../../../kernel/calls/work.ts'
import { createPrivateFolder } from '../../../kernel/data-folder.ts'
import { DroidDeckError } from '../../../kernel/error.ts'
import { onHostFile, sha256Of } from '../../../kernel/host-files/host-io.ts'
import type { CrashRow } from '../history/crash-row.ts'
import type { AppliedMapping, CrashHistory } from '../history/history.ts'
import { messages } from '../messages.ts'
import { isVerifiedBy, readMapping, whyForeign } from './mapping-file.ts'

type TracedCrash = CrashRow & { mappingId: string | null }

interface MappingFile {
  build: string
  sha256: string
  path: string
}

/** Where the build is not known, the very same version and trace are all that vouch for it. */
const buildOf = ({ build, versionCode, trace }: CrashRow): string => build ?? `trace ${versionCode} ${trace}`

export class Mappings {
  readonly #history: CrashHistory
  readonly #folder: string
  readonly #installed: (name: string) => MappingFile[]
  readonly #ids = new Map<string, string | null>()

  /** `installed` gives the mappings that came with a package's installs. */
  constructor(history: CrashHistory, dataDir: string, installed: (name: string) => MappingFile[] = () => []) {
    this.#history = history
    this.#folder = join(dataDir, 'mappings')
    this.#installed = installed
  }

  /** Keeps a file as the mapping of one crash's build. */
  async attach(
    crash: CrashRow,
    source: string,
    { signal, temporaryFolder }: Pick<Work, 'signal' | 'temporaryFolder'>,
  ): Promise<void> {
    const { store } = this.#history
    const text = this.#history.text(crash.trace)
    const copy = join(await temporaryFolder(), 'mapping')
    const reason = whyForeign(await readMapping(source, [text], signal), text)
    if (reason) throw new DroidDeckError('MAPPING_MISMATCH', messages.mappingNotApplied({ reason }))
    await onHostFile(source, () => copyFile(source, copy))
    const sha256 = await sha256Of(copy, signal, () => undefined)
    await createPrivateFolder(this.#folder)
    await rename(copy, join(this.#folder, sha256))
    const build = buildOf(crash)
    const name = crash.package ?? ''
    store.run('INSERT OR REPLACE INTO mappings VALUES (:name, :build, :sha256)', { name, build, sha256 })
    await this.apply(name, signal)
  }

  /** Retraces those of a package's crashes that have a mapping and were not retraced with it. */
  async apply(name: string, signal: AbortSignal, only?: readonly number[]): Promise<void> {
    const { store } = this.#history
    const attached = store.all<MappingFile>(
      'SELECT build, sha256 FROM mappings WHERE package = :name ORDER BY rowid DESC',
      { name },
    )
    const files = [
      ...attached.map((file) => ({ ...file, path: join(this.#folder, file.sha256) })),
      ...this.#installed(name),
    ]
    if (files.length === 0) return
    for (const { sha256, path } of files.filter((file) => !this.#ids.has(file.sha256))) {
      // adb_install keeps any file as a mapping. One that is none is passed over.
      const header = await readMapping(path, [], signal).catch(() => signal.throwIfAborted())
      if (header) this.#ids.set(sha256, header.id)
    }
    const usable = files.filter(({ sha256 }) => this.#ids.has(sha256))
    const rows = store.all<TracedCrash>(
      `SELECT crashes.id, issue, kind, process, package, simulated, build, versionCode, trace, mapping, isMappingVerified, mappingId
       FROM crashes JOIN traces ON traces.id = trace
       WHERE ${only ? 'crashes.id IN (SELECT value FROM json_each(:only))' : ':only IS NULL'} AND coalesce(package, '') = :name AND kind != 'native'`,
      { name, only: only ? JSON.stringify(only) : null },
    )
    const fileFor = (row: TracedCrash): MappingFile | undefined =>
      usable.find((file) => {
        const id = this.#ids.get(file.sha256)
        return row.mappingId && id ? id === row.mappingId : file.build === buildOf(row)
      })
    for (const [file, own] of Map.groupBy(rows, fileFor)) {
      if (!file) continue
      const isOutdated = (row: TracedCrash): boolean =>
        row.mapping !== file.sha256 || Boolean(row.isMappingVerified) !== this.#applied(file.sha256, row).isVerified
      await this.#retrace(file, own.filter(isOutdated), signal)
    }
  }

  #applied(sha256: string, { mappingId }: TracedCrash): AppliedMapping {
    return { sha256, isVerified: isVerifiedBy(this.#ids.get(sha256), mappingId) }
  }

  async #retrace({ path, sha256 }: MappingFile, rows: TracedCrash[], signal: AbortSignal): Promise<void> {
    const history = this.#history
    const groups = [
      ...Map.groupBy(rows, ({ trace, process, simulated }) => `${trace} ${process} ${simulated}`).values(),
    ] as [TracedCrash, ...TracedCrash[]][]
    const todo: { rows: [TracedCrash, ...TracedCrash[]]; text: string }[] = []
    for (const same of groups) {
      // A crash loop need not read a file of 200 MB each time.
      const sql = 'SELECT shown FROM crashes WHERE trace = :trace AND mapping = :sha256 LIMIT 1'
      const [done] = history.store.all<{ shown: string }>(sql, { trace: same[0].trace, sha256 })
      if (done) history.show(same, history.text(done.shown), this.#applied(sha256, same[0]))
      else todo.push({ rows: same, text: history.text(same[0].trace) })
    }
    if (todo.length === 0) return
    const mapping = await readMapping(
      path,
      todo.map(({ text }) => text),
      signal,
    )
    history.store.transaction(() => {
      for (const { rows: same, text } of todo)
        history.show(same, retrace(text, mapping), this.#applied(sha256, same[0]))
    })
  }
}
