import type { EntryFields } from '@droiddeck/android'

export const APP = { name: 'com.example.app', uid: 10123 }

/** An entry of the app, logged now, unless the fields say otherwise. */
export function entry(message: string, fields: Partial<EntryFields> = {}): EntryFields {
  const pid = fields.pid ?? 4000
  return { time: Date.now(), pid, tid: pid, uid: APP.uid, buffer: 'main', level: 'I', tag: 'Test', message, ...fields }
}

export function fromActivityManager(message: string): EntryFields {
  return entry(message, { pid: 600, uid: 1000, buffer: 'system', tag: 'ActivityManager' })
}
