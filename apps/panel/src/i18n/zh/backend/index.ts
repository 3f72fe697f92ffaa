import { type BackendPhrases, Phrasebook } from '../../phrasebook.ts'
import { apps } from './apps.ts'
import { calls } from './calls.ts'
import { crashes } from './crashes.ts'
import { devices } from './devices.ts'
import { dsh } from './dsh.ts'
import { files } from './files.ts'
import { frida } from './frida.ts'
import { logs } from './logs.ts'
import { measuring } from './measuring.ts'
import { operations } from './operations.ts'
import { policy } from './policy.ts'
import { labels, values } from './reviews.ts'
import { screen } from './screen.ts'

export const backendPhrases: BackendPhrases = {
  punctuation: { '.': '。', ': ': '：', '; ': '；' },
  sentences: {
    ...apps,
    ...calls,
    ...crashes,
    ...devices,
    ...dsh,
    ...files,
    ...frida,
    ...logs,
    ...measuring,
    ...policy,
    ...screen,
  },
  operations,
  labels,
  values,
}

export const phrasebook: Phrasebook = new Phrasebook(backendPhrases)
