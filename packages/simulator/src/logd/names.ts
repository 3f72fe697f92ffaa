import { API } from '@droiddeck/android'

/** The tag of a `chatty` entry in the events buffer (logd/event.logtags). */
export const CHATTY_EVENT = 1004

/** The tag under which liblog reports how many lines it dropped (liblog/event.logtags). */
export const dropEventTag = (sdk: number): number => (sdk < API.android8 ? 1005 : 1006)

export const eventNames = (sdk: number): ReadonlyMap<number, string> =>
  new Map([
    [CHATTY_EVENT, sdk < API.android8 ? 'logd' : 'chatty'],
    [dropEventTag(sdk), 'liblog'],
  ])

export const FIRST_APP_UID = 10_000
const SYSTEM_UIDS: Record<number, string> = { 0: 'root', 1000: 'system', 1001: 'radio', 2000: 'shell' }

export const uidName = (uid: number): string =>
  uid >= FIRST_APP_UID ? `u0_a${uid - FIRST_APP_UID}` : (SYSTEM_UIDS[uid] ?? String(uid))
