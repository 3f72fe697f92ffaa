// The Chinese of the backend's messages lies beside each catalogue, where its type proves it complete.
import type { Separators } from '@droiddeck/messages'

const catalogues = import.meta.glob<object>('../../../../../{apps,packages}/*/src/**/messages.zh.ts', {
  eager: true,
  import: 'default',
})

const join: Separators = { sentences: '', clauses: '；', list: '，', lines: '\n' }

export const backendMessages: object = Object.assign({ join }, ...Object.values(catalogues))
