import { type Message, wordingOf } from '@droiddeck/messages'
import { DroidDeckError } from '../../../kernel/error.ts'
import { messages } from '../messages.ts'
import { MAX_TREE_ENTRIES, type Skipped, type Tree, type TreeEntry } from '../tree.ts'
import { below } from './paths.ts'
import { type DeviceFiles, isAboutOneFile, listFolder } from './session.ts'

/** All that is under a folder. Links are not followed. */
export async function walkDevice(files: DeviceFiles, top: string): Promise<Tree> {
  const entries: TreeEntry[] = []
  const skipped: Skipped[] = []
  const visit = async (parents: string[]): Promise<void> => {
    for (const { name, facts } of await listFolder(files, below(top, ...parents))) {
      if (entries.length + skipped.length >= MAX_TREE_ENTRIES) {
        throw new DroidDeckError('LIMIT_EXCEEDED', messages.treeTooLarge({ path: top }))
      }
      const names = [...parents, name]
      const skip = (reason: Message): void => void skipped.push({ path: below(top, ...names), reason })
      if (name === '' || /[/\0]/.test(name)) skip(messages.skippedNoName())
      else if (!facts) skip(messages.skippedUnreadable())
      else {
        entries.push({ names, facts })
        if (facts.type !== 'directory') continue
        files.work.progress({ step: 'listing', done: entries.length, total: null })
        await visit(names).catch((error) => (isAboutOneFile(error) ? skip(wordingOf(error)) : Promise.reject(error)))
      }
    }
  }
  await visit([])
  return { entries, skipped }
}
