import { createHash } from 'node:crypto'
import type { Storage } from '../device/storage.ts'
import { eventNames } from '../logd/names.ts'
import { fail, lines, type Program } from './program.ts'
import { procFile } from './vitals.ts'

/** Runs on each operand, and names the one at fault as toybox does. */
function onEach(act: (path: string, storage: Storage, args: string[]) => unknown): Program {
  return async (args, { device, stdout }) => {
    await device.packages.ready()
    for (const path of args.filter((arg) => !arg.startsWith('-'))) {
      try {
        const output = act(path, device.storage, args)
        if (typeof output === 'string' || output instanceof Buffer) await stdout(output)
      } catch (error) {
        fail(`${path}: ${(error as Error).message}`)
      }
    }
    return ''
  }
}

const ls = onEach((path, storage) => lines(storage.get(path).data ? [path] : storage.names(path)))

const EVENT_TAGS = '/system/etc/event-log-tags'
const eventTags = (sdk: number): string => lines([...eventNames(sdk)].map((tag) => tag.join(' ')))

/** It goes on after a file that is missing, as a process's may be by the time it is read. */
const cat: Program = async (paths, { device, stdout }) => {
  // Every DroidDeck reads the demo device's boot id as it starts, which is no reason to make its APKs.
  if (paths.some((path) => !path.startsWith('/proc/'))) await device.packages.ready()
  const failures: string[] = []
  const contents = paths.map((path) => {
    try {
      const madeUp = path === EVENT_TAGS ? eventTags(device.sdk) : procFile(device, path)
      return Buffer.from(madeUp ?? device.storage.read(path))
    } catch (error) {
      failures.push(`${path}: ${(error as Error).message}`)
      return Buffer.alloc(0)
    }
  })
  await stdout(Buffer.concat(contents))
  return failures[0] ? fail(failures[0]) : ''
}

export const FILE_PROGRAMS: Record<string, Program> = {
  cat,
  ls: (args, process) => ls(args.some((arg) => !arg.startsWith('-')) ? args : ['/'], process),
  realpath: onEach((path, storage) => storage.get(path) && `${storage.realPath(path)}\n`),
  sha256sum: onEach((path, storage) => `${createHash('sha256').update(storage.read(path)).digest('hex')}  ${path}\n`),
  mkdir: onEach((path, storage) => storage.makeFolder(path)),
  touch: onEach((path, storage) => storage.write(path, storage.find(path)?.data ?? Buffer.alloc(0))),
  mv: (args, process) => onEach((path, storage) => storage.move(path, args.at(-1) ?? ''))(args.slice(0, -1), process),
  rmdir: onEach((path, storage) =>
    storage.names(path).length > 0 ? fail('Directory not empty') : storage.remove(path),
  ),
  rm: onEach((path, storage, args) => {
    const has = (letter: string): boolean => args.some((arg) => arg.startsWith('-') && arg.includes(letter))
    if (!has('f')) storage.get(path)
    if (storage.find(path)?.data === null && !has('r')) fail('Is a directory')
    storage.remove(path)
  }),
}
