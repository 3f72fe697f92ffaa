import { isAppUid, parseUserName } from '../system/uid.ts'

export type ProcessLine =
  | { kind: 'started'; pid: number; name: string; uid: number | null; componentPackage: string | null }
  | { kind: 'ended'; pid: number; name: string | null; reason: string | null }
  | { kind: 'named'; pid: number; name: string }

export const PROCESS_LINE_TAGS: ReadonlySet<string> = new Set(['ActivityManager', 'Zygote', 'AndroidRuntime'])

// ProcessList.java. Android 10 and later put braces around the component.
const STARTED = /^Start proc (\d{1,10}):([^\s/]+)\/(\S+)(?: \[[^\]]*\])? for [^{/]*?(?: \{?([\w.]+)\/|$)/
// ActivityManagerService.appDiedLocked; logged only when ActivityManager did not kill the process itself.
const DIED = /^Process (\S+) \(pid (\d{1,10})\) has died/
// ProcessRecord.killLocked
const KILLED = /^Killing (\d{1,10}):([^\s/]+)\/\S+ \(adj [^)]*\): (.*)/
// com_android_internal_os_Zygote.cpp, SigChldHandler
const EXITED = /^Process (\d{1,10}) (exited (?:cleanly|due to signal) .*)/
// RuntimeInit.logUncaught
const CRASHED = /^Process: (\S+), PID: (\d+)/m

/** What a log entry tells of a process's life. Any app can use any tag, so an app is believed only about itself. */
export function parseProcessLine(
  tag: string,
  message: string,
  writer: { pid: number; uid: number },
): ProcessLine | null {
  if (tag === 'AndroidRuntime') {
    const [, name, pid] = CRASHED.exec(message) ?? []
    return name && Number(pid) === writer.pid ? { kind: 'named', pid: writer.pid, name } : null
  }
  if (isAppUid(writer.uid)) return null
  if (tag === 'Zygote') {
    const [, pid, reason] = EXITED.exec(message) ?? []
    return reason ? { kind: 'ended', pid: Number(pid), name: null, reason } : null
  }
  if (tag !== 'ActivityManager') return null

  const started = STARTED.exec(message)
  if (started) {
    const [, pid, name = '', user = '', componentPackage = null] = started
    return { kind: 'started', pid: Number(pid), name, uid: parseUserName(user), componentPackage }
  }
  const died = DIED.exec(message)
  if (died) return { kind: 'ended', pid: Number(died[2]), name: died[1] ?? null, reason: null }
  const killed = KILLED.exec(message)
  return killed && { kind: 'ended', pid: Number(killed[1]), name: killed[2] ?? null, reason: killed[3] ?? null }
}
