import { createHash } from 'node:crypto'
import { basename, join } from 'node:path'
import { formatBytes } from '@droiddeck/android'
import type { Plan } from '../../kernel/calls/tool.ts'
import { byteCounter } from '../../kernel/calls/work.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import { readChunks, sha256Of } from '../../kernel/host-files/host-io.ts'
import { checkReviewSize } from '../../kernel/policy/approvals.ts'
import { hostPath, lockedFiles, resolveLinks } from '../../kernel/policy/host-files.ts'
import { below, type DeviceFiles, lastName, type TreeEntry, totalBytes, withFiles } from './device-tree.ts'
import { walkHost } from './host-tree.ts'
import { place, surveyTarget } from './place.ts'
import { endingOf, type FileCall, sizeOf, type Transfer } from './transfer.ts'

/** As long as a hash, so that a folder too large to show is refused before it is read. */
const UNHASHED = '0'.repeat(64)

/** As `adb push` and `cp` do: into a folder that is there, and otherwise under the given name. `folder/.` has no name, and stands for its contents. */
async function targetOf({ sync }: DeviceFiles, devicePath: string, name: string | null): Promise<string> {
  const isFolder =
    devicePath.endsWith('/') || lastName(devicePath) === null || (await sync.stat(devicePath))?.type === 'directory'
  return isFolder && name !== null ? below(devicePath, name) : devicePath.replace(/(.)\/+$/, '$1')
}

/** The file's chunks, and an error after the last if they are not what the person was shown. */
async function* verified(path: string, chunks: AsyncIterable<Buffer>, approvedHash: string): AsyncGenerator<Buffer> {
  const hash = createHash('sha256')
  for await (const chunk of chunks) {
    hash.update(chunk)
    yield chunk
  }
  if (hash.digest('hex') !== approvedHash) {
    throw new DroidDeckError('APPROVAL_STALE', `${path} has changed since it was approved.`)
  }
}

function topNames(entries: readonly TreeEntry[]): string {
  const names = entries.flatMap(({ names }) => (names.length === 1 ? names : []))
  return names.length > 3 ? `${names.slice(0, 3).join(', ')} and ${names.length - 3} more` : names.join(', ')
}

export async function planPush(call: FileCall): Promise<Plan<Transfer>> {
  const { device, input, services, caller } = call
  const given = hostPath(caller, input.localPath ?? '')
  const source = await resolveLinks(given)
  const { entries, skipped } = await walkHost(source, call.signal, await lockedFiles(services.config.dataDir))
  const { target, existingFolders, replaced } = await withFiles(device, call, async (files) =>
    surveyTarget(
      files,
      await targetOf(
        files,
        input.devicePath,
        /(^|[\\/])\.\.?[\\/]*$/.test(input.localPath ?? '') ? null : basename(given),
      ),
      entries,
    ),
  )
  const sent = entries.filter(({ facts }) => facts.type === 'file')
  const pathOf = ({ names }: TreeEntry): string => join(source, ...names)
  /** Filled only for a call that a person is asked about, since it means reading every file. */
  const hashes = new Map<TreeEntry, string>()
  return {
    summary: services.files.holds(source) ? `Upload ${topNames(entries)} to ${target}` : `Push ${source} to ${target}`,
    async review(work) {
      const describe = (entry: TreeEntry): string =>
        `${pathOf(entry)} (${formatBytes(entry.facts.size)}, SHA-256 ${hashes.get(entry) ?? UNHASHED})`
      checkReviewSize(sent.map(describe))
      const count = byteCounter(work, 'reading', totalBytes(sent))
      for (const entry of sent) hashes.set(entry, await sha256Of(pathOf(entry), work.signal, count))
      return {
        details: [
          { label: 'From this computer', values: sent.length > 0 ? sent.map(describe) : [source] },
          { label: 'To the device', values: [target] },
          ...(sent.length > 1 ? [{ label: 'Size', values: [sizeOf(sent)] }] : []),
          ...(replaced.length > 0 ? [{ label: 'Overwrites', values: replaced }] : []),
        ],
        loss: replaced.length > 0 ? 'What the overwritten files on the device hold now.' : null,
      }
    },
    async run(work) {
      const read = (entry: TreeEntry): AsyncIterable<Buffer> => {
        const [hash, chunks] = [hashes.get(entry), readChunks(pathOf(entry), work.signal, entry.facts.size)]
        return hash ? verified(pathOf(entry), chunks, hash) : chunks
      }
      const placement = { target, entries, existingFolders, read }
      const bytes = await withFiles(device, work, (files) => place(files, services.devices, placement))
      return { operation: 'push', devicePath: target, localPath: source, files: sent.length, bytes, skipped }
    },
    ending: endingOf,
  }
}
