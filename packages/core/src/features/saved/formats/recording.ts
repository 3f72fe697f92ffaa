// A folder that `record` wrote: one device's, or the one that holds those.
import { open, readdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { Message } from '@droiddeck/messages'
import { incompleteRunOf, MEMBER_HEADER_BYTES, markOf, type RecordedName, recordedAmong } from '../../logs/index.ts'
import { messages } from '../messages.ts'

interface Listing {
  files: RecordedName[]
  incompleteRuns: string[]
  /** Links and the like under a recorded file's name. A link may lead out of the folder that the caller may read. */
  irregular: string[]
  folders: string[]
}

async function list(folder: string): Promise<Listing> {
  const entries = await readdir(folder, { withFileTypes: true })
  const namesOf = (some: typeof entries): string[] => some.map(({ name }) => name).sort()
  const names = namesOf(entries.filter((entry) => entry.isFile()))
  return {
    files: recordedAmong(names),
    incompleteRuns: names.flatMap((name) => incompleteRunOf(name) ?? []),
    irregular: recordedAmong(namesOf(entries.filter((entry) => !entry.isFile()))).map(({ name }) => name),
    folders: namesOf(entries.filter((entry) => entry.isDirectory())),
  }
}

const isRecording = ({ files, incompleteRuns }: Listing): boolean => files.length + incompleteRuns.length > 0

/** The names of the devices' folders in record's `--out`. There are none in a device's own folder. */
export async function recordedDevices(folder: string): Promise<string[]> {
  const own = await list(folder)
  if (isRecording(own)) return []
  const devices: string[] = []
  for (const name of own.folders) {
    // A disk's own folders, such as lost+found, cannot be entered.
    const listing = await list(join(folder, name)).catch((error: NodeJS.ErrnoException) =>
      error.code === 'EACCES' && !/^[\w-]+$/.test(name) ? null : Promise.reject(error),
    )
    if (listing && isRecording(listing)) devices.push(name)
  }
  return devices
}

/** A file's first bytes, with zeros after its end. */
export async function headOf(path: string): Promise<Buffer> {
  const file = await open(path)
  const head = Buffer.alloc(MEMBER_HEADER_BYTES)
  await file.read(head, 0, head.length, 0).finally(() => file.close())
  return head
}

async function notesOnRun(folder: string, files: readonly RecordedName[], earlierRun?: string): Promise<Message[]> {
  const numbers = new Set(files.map(({ number }) => number))
  const [first] = files.filter(({ number }) => number > 0)
  const notes = files
    .filter(({ number }) => number > 1 && !numbers.has(number - 1))
    .map(({ name }) => messages.recordingLacksFile({ name }))
  if (!first || earlierRun === undefined) return notes
  const isSeamless = markOf(await headOf(join(folder, first.name)))?.follows === earlierRun
  return isSeamless ? notes : [messages.recordingStartsAnew({ run: first.run }), ...notes]
}

/** One device's files in the order of writing, and what they lack. */
export async function recordingIn(folder: string): Promise<{ names: string[]; notes: Message[] }> {
  const { files, incompleteRuns, irregular } = await list(folder)
  const notes = incompleteRuns.map((run) => messages.recordingLacksEnd({ run }))
  let earlierRun: string | undefined
  for (const [run, own] of Map.groupBy(files, (file) => file.run)) {
    notes.push(...(await notesOnRun(folder, own, earlierRun)))
    earlierRun = run
  }
  notes.push(...irregular.map((name) => messages.passedOver({ name })))
  return { names: files.map(({ name }) => name), notes }
}
