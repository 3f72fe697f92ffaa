import type { Message, Text } from '@droiddeck/messages'

export interface Detail {
  label: Message
  /** What the agent gave is a string, and so is shown letter for letter. */
  values: readonly Text[]
  /** For what may drift while the person reads, such as a folder's size. All else must stay as it was approved. */
  mayDrift?: boolean
}

/** What a person is shown before they allow a call. It is never stored, so it may hold what the ledger must not. */
export interface Review {
  details: readonly Detail[]
  /** Where it happens, for a call that has no adb device. */
  location?: string
  /** What would be lost. */
  loss?: Message | null
}
