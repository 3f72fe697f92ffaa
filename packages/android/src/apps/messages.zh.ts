import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  androidApps: {
    gaveNoReason: '它未给出原因',
    gaveNoStatus: '它未给出状态',
  },
} satisfies Translation<typeof messages>
