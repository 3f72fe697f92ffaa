import { posix } from 'node:path'

/** It lives in this process's memory. */
const CAPACITY_BYTES = 256 * 1024 * 1024
const WRITABLE = ['/storage/emulated/0/', '/data/local/tmp/']
const LINKS: Record<string, string> = { '/sdcard': '/storage/emulated/0' }

interface StoredFile {
  /** null for a folder. */
  data: Buffer | null
  /** In seconds. */
  modified: number
}

function fail(reason: string): never {
  throw new Error(reason)
}

/** The demo device's files. What it throws reads as strerror does. */
export class Storage {
  capacity = CAPACITY_BYTES
  readonly #files = new Map<string, StoredFile>()

  constructor() {
    for (const folder of ['DCIM', 'Documents', 'Download', 'Pictures']) this.makeFolder(`/sdcard/${folder}`, 'system')
    for (const folder of ['/data/local/tmp', '/data/app', '/proc', '/system']) this.makeFolder(folder, 'system')
    this.write('/sdcard/Documents/Groceries.txt', Buffer.from('Oat milk\nApples\nRye bread\n'))
    this.write('/sdcard/Documents/会议记录.md', Buffer.from('# Sprint plan\n\n- Fix the crash in the editor\n'))
    this.write('/sdcard/Download/notes-backup.json', Buffer.from('{"notes": ["Groceries", "Trip to Oslo"]}\n'))
  }

  get freeBytes(): number {
    return this.#files.values().reduce((left, { data }) => left - (data?.length ?? 0), this.capacity)
  }

  isLink(path: string): boolean {
    return Object.hasOwn(LINKS, path)
  }

  realPath(path: string): string {
    return posix.resolve('/', path).replace(/^\/[^/]+/, (top) => LINKS[top] ?? top)
  }

  find(path: string): StoredFile | undefined {
    return this.#files.get(this.realPath(path))
  }

  get(path: string): StoredFile {
    return this.find(path) ?? fail('No such file or directory')
  }

  read(path: string): Buffer {
    return this.get(path).data ?? fail('Is a directory')
  }

  names(path: string): string[] {
    const folder = this.realPath(path)
    const children = [...this.#files.keys(), ...Object.keys(LINKS)].filter(
      (one) => one !== '/' && posix.dirname(one) === folder,
    )
    return children.map((child) => posix.basename(child)).sort()
  }

  makeFolder(path: string, as: 'shell' | 'system' = 'shell'): void {
    const real = this.realPath(path)
    const existing = this.#files.get(real)
    if (existing?.data) fail('Not a directory')
    if (existing) return
    this.#checkWritable(real, as)
    if (real !== '/') this.makeFolder(posix.dirname(real), as)
    this.#files.set(real, { data: null, modified: Date.now() / 1000 })
  }

  write(path: string, data: Buffer, modified = Date.now() / 1000, as: 'shell' | 'system' = 'shell'): void {
    const real = this.#checkWritable(path, as)
    if (this.#files.get(real)?.data === null) fail('Is a directory')
    if (data.length > this.freeBytes) fail('No space left on device')
    this.makeFolder(posix.dirname(real), as)
    this.#files.set(real, { data, modified })
  }

  move(source: string, target: string): void {
    const into = this.find(target)?.data === null ? posix.join(target, posix.basename(source)) : target
    const from = this.#checkWritable(source, 'shell')
    const to = this.#checkWritable(into, 'shell')
    this.get(from)
    if (this.get(posix.dirname(to)).data) fail('Not a directory')
    for (const [path, file] of this.#under(from)) {
      this.#files.delete(path)
      this.#files.set(to + path.slice(from.length), file)
    }
  }

  remove(path: string, as: 'shell' | 'system' = 'shell'): void {
    if (!this.find(path)) return
    for (const [inside] of this.#under(this.#checkWritable(path, as))) this.#files.delete(inside)
  }

  #under(real: string): [string, StoredFile][] {
    return [...this.#files].filter(([path]) => path === real || path.startsWith(`${real}/`))
  }

  #checkWritable(path: string, as: 'shell' | 'system'): string {
    const real = this.realPath(path)
    return as === 'system' || WRITABLE.some((folder) => real.startsWith(folder)) ? real : fail('Permission denied')
  }
}
