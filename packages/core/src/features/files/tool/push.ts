import { createHash } from 'node:crypto'
import { basename, join } from 'node:path'
import { formatBytes } from '@droiddeck/android'
import type { Plan } from '../../../kernel/calls/tool.ts'
import { byteCounter } from '../../../kernel/calls/work.ts'
import { DroidDeckError } from '../../../kernel/error.ts'
import { readChunks, sha256Of } from '../../../kernel/host-files/host-io.ts'
import type { Action } from '../../../kernel/ledger/operation.ts'
import { checkReviewSize } from '../../../kernel/policy/approvals.ts'
import { hostPath, lockedFiles, resolveLinks } from '../../../kernel/policy/host-files.ts'
import { below, lastName } from '../device/paths.ts'
import { type DeviceFiles, withFiles } from '../device/session.ts'
import { surveyTarget, writeTree } from '../device/write-tree.ts'
import { walkHost } from '../host/walk.ts'
import { messages } from '../messages.ts'
import { type TreeEntry, totalBytes } from '../tree.ts'
import type { FileCall } from './file-input.ts'
import { endingOf, sizeOf, type Transfer } from './transfer.ts'

/** Stands in for a hash in the review's size, so that a folder too large to show is refused before it is read. */
const UNHASHED = '0'.repeat(64)
const NAMES_IN_SUMMARY = 3
/** A path that ends in `.` or `..` has no name, and stands for the folder's contents. */
const ENDS_IN_DOTS = /(^|[\\/])\.\.?[\\/]*$/

/** As `adb push` and `cp` do: into a folder that is there, and otherwise under the given name. */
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
    throw new DroidDeckError('APPROVAL_STALE', messages.changedSinceApproval({ path }))
  }
}

/** The panel's upload comes from a staging folder, so its summary names what that holds. */
function uploadAction(entries: readonly TreeEntry[], target: string): Action {
  const topNames = entries.flatMap(({ names }) => (names.length === 1 ? names : []))
  const names = topNames.slice(0, NAMES_IN_SUMMARY).join(', ')
  const others = topNames.length - NAMES_IN_SUMMARY
  const summary = others > 0 ? messages.uploadMany({ names, others, target }) : messages.upload({ names, target })
  return { name: 'upload', params: { devicePath: target }, summary }
}

function pushAction(source: string, target: string): Action {
  return {
    name: 'push',
    params: { devicePath: target, localPath: source },
    summary: messages.pushTo({ path: source, target }),
  }
}

export async function planPush(call: FileCall): Promise<Plan<Transfer>> {
  const { device, input, services, caller } = call
  const given = hostPath(caller, input.localPath ?? '')
  const source = await resolveLinks(given)
  const isUpload = services.files.holds(source)
  const isLocked = await lockedFiles(services.config.dataDir)
  const { entries, skipped } = await walkHost(source, call.signal, { isLocked, isUpload })
  const name = ENDS_IN_DOTS.test(input.localPath ?? '') ? null : basename(given)
  const { target, existingFolders, replaced } = await withFiles(device, call, async (files) =>
    surveyTarget(files, await targetOf(files, input.devicePath, name), entries),
  )
  const sent = entries.filter(({ facts }) => facts.type === 'file')
  const pathOf = ({ names }: TreeEntry): string => join(source, ...names)
  /** Filled only for a call that a person is asked about, since it means reading every file. */
  const hashes = new Map<TreeEntry, string>()
  return {
    action: isUpload ? uploadAction(entries, target) : pushAction(source, target),
    async review(work) {
      const describe = (entry: TreeEntry): string =>
        `${pathOf(entry)} (${formatBytes(entry.facts.size)}, SHA-256 ${hashes.get(entry) ?? UNHASHED})`
      checkReviewSize(sent.map(describe))
      const count = byteCounter(work, 'reading', totalBytes(sent))
      for (const entry of sent) hashes.set(entry, await sha256Of(pathOf(entry), work.signal, count))
      return {
        details: [
          { label: messages.fromComputerLabel(), values: sent.length > 0 ? sent.map(describe) : [source] },
          { label: messages.toDeviceLabel(), values: [target] },
          ...(sent.length > 1 ? [{ label: messages.sizeLabel(), values: [sizeOf(sent)] }] : []),
          ...(replaced.length > 0 ? [{ label: messages.overwritesLabel(), values: replaced }] : []),
        ],
        loss: replaced.length > 0 ? messages.pushLoss() : null,
      }
    },
    async run(work) {
      const read = (entry: TreeEntry): AsyncIterable<Buffer> => {
        const hash = hashes.get(entry)
        const chunks = readChunks(pathOf(entry), work.signal, entry.facts.size)
        return hash ? verified(pathOf(entry), chunks, hash) : chunks
      }
      const tree = { target, entries, existingFolders, read }
      const bytes = await withFiles(device, work, (files) => writeTree(files, services.devices, tree))
      return { operation: 'push', devicePath: target, localPath: source, files: sent.length, bytes, skipped }
    },
    ending: endingOf,
  }
}
