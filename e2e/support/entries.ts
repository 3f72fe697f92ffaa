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

/** The trace of an exception of the class `app.NAME`. */
export function traceOf(name: string): string {
  return `app.${name}: failed\n${'\tat com.example.app.Main.run(Main.kt:1)\n'.repeat(30)}`
}

export function crashEntry(pid: number, name: string): EntryFields {
  const message = `FATAL EXCEPTION: main\nProcess: ${APP.name}, PID: ${pid}\n${traceOf(name)}`
  return entry(message, { pid, buffer: 'crash', level: 'E', tag: 'AndroidRuntime' })
}
