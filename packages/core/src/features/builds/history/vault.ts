import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Store } from '../../../kernel/store/store.ts'
import type { Build, FileCopy } from '../build.ts'

type StoredFile = Pick<FileCopy, 'sha256' | 'bytes'>

interface Row extends Omit<Build, 'files'> {
  files: string
  mapping: string | null
}

const apksOf = (row: Row): StoredFile[] => JSON.parse(row.files) as StoredFile[]
const filesOf = (row: Row): StoredFile[] => [
  ...apksOf(row),
  ...(row.mapping ? [JSON.parse(row.mapping) as StoredFile] : []),
]
/** Builds may share a split. */
const bytesOf = (rows: readonly Row[]): number =>
  new Map(rows.flatMap(filesOf).map(({ sha256, bytes }) => [sha256, bytes]))
    .values()
    .reduce((sum, bytes) => sum + bytes, 0)
const stored = ({ sha256, bytes }: FileCopy): StoredFile => ({ sha256, bytes })

/**
 * The kept copies of builds, as files named by their hash. Files are moved in and deleted inside the store's
 * transactions, so that two processes never disagree about one.
 */
export class Vault {
  readonly #store: Store
  readonly #folder: string
  readonly #maxBytes: number

  constructor(store: Store, dataDir: string, maxBytes: number) {
    this.#store = store
    this.#folder = join(dataDir, 'builds')
    this.#maxBytes = maxBytes
  }

  get usage(): { count: number; bytes: number; limitBytes: number } {
    const kept = this.#store.exists ? this.#kept() : []
    return { count: kept.length, bytes: bytesOf(kept), limitBytes: this.#maxBytes }
  }

  /** null if its files are not all there. */
  get(id: string): Build | null {
    const [row] = this.#store.all<Row>('SELECT * FROM builds WHERE id = :id AND isKept', { id })
    if (!row) return null
    const files = apksOf(row).map((file) => ({ ...file, path: this.#pathOf(file), source: this.#pathOf(file) }))
    const { versionCode, versionName } = row
    return files.every(({ path }) => existsSync(path))
      ? { id, package: row.package, versionCode, versionName, files }
      : null
  }

  /** The mapping files that came with a package's installs. */
  mappingsOf(name: string): { build: string; sha256: string; path: string }[] {
    return this.#store
      .all<Row>('SELECT * FROM builds WHERE package = :name AND mapping IS NOT NULL', { name })
      .map((row) => {
        const file = JSON.parse(row.mapping ?? '') as StoredFile
        return { build: row.id, sha256: file.sha256, path: this.#pathOf(file) }
      })
  }

  /** Moves the copies into the vault. */
  keep(build: Build, mapping: FileCopy | null): void {
    this.#store.transaction(() => {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 })
      for (const file of [...build.files, ...(mapping ? [mapping] : [])]) {
        if (file.path !== this.#pathOf(file) && existsSync(file.path)) renameSync(file.path, this.#pathOf(file))
      }
      const { id, versionCode, versionName } = build
      const [before] = this.#store.all<Row>('SELECT * FROM builds WHERE id = :id', { id })
      this.#store.run(
        `INSERT INTO builds VALUES (:id, :package, :versionCode, :versionName, :files, :mapping, TRUE)
         ON CONFLICT DO UPDATE SET isKept = TRUE, mapping = coalesce(:mapping, mapping),
           versionName = coalesce(:versionName, versionName)`,
        {
          id,
          versionCode,
          versionName,
          package: build.package,
          files: JSON.stringify(build.files.map(stored)),
          mapping: mapping && JSON.stringify(stored(mapping)),
        },
      )
      if (before) this.#removeUnused(filesOf(before))
    })
  }

  /** Lets the builds that were used longest ago go until the rest fit. Those in `needed` stay, whatever their size. */
  evict(needed: () => ReadonlySet<string>): void {
    this.#store.transaction(() => {
      const kept = this.#kept()
      if (bytesOf(kept) <= this.#maxBytes) return
      const spared = needed()
      for (const row of kept.filter(({ id }) => !spared.has(id))) {
        if (bytesOf(kept) <= this.#maxBytes) break
        kept.splice(kept.indexOf(row), 1)
        this.#store.run('UPDATE builds SET isKept = FALSE, mapping = NULL WHERE id = :id', { id: row.id })
        this.#removeUnused(filesOf(row))
      }
    })
  }

  /** The build that was used longest ago comes first. */
  #kept(): Row[] {
    return this.#store.all(
      'SELECT * FROM builds WHERE isKept ORDER BY (SELECT max(time) FROM deviceBuilds WHERE build = id), rowid',
    )
  }

  /** Builds may share a split. */
  #removeUnused(files: readonly StoredFile[]): void {
    const used = new Set(
      this.#kept()
        .flatMap(filesOf)
        .map(({ sha256 }) => sha256),
    )
    for (const file of files.filter(({ sha256 }) => !used.has(sha256))) rmSync(this.#pathOf(file), { force: true })
  }

  #pathOf({ sha256 }: StoredFile): string {
    return join(this.#folder, sha256)
  }
}
