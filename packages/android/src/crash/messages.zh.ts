import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  crashKinds: {
    java: 'Java 崩溃',
    native: '原生崩溃',
    anr: 'ANR',
  },
} satisfies Translation<typeof messages>
