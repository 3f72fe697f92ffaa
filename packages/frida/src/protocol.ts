// What a worker and its host say to each other, one JSON object to a line. The Python worker follows this file too.

/** The worker's only argument, as JSON. */
export interface WorkerOptions {
  /** For the Node worker: a package's folder, or null for ordinary resolution. */
  modulePath: string | null
  eventBufferSize: number
  maxEventDataBytes: number
  maxResultBytes: number
}

/** How to find a device. `waitMs` is how long it may take to appear. */
export type DeviceSpec = { waitMs: number } & (
  | { kind: 'local' }
  /** Without an id, the only one. */
  | { kind: 'usb' | 'id'; id: string | null }
  | { kind: 'remote'; address: string; options: RemoteOptions }
)

interface RemoteOptions {
  token?: string
  certificate?: string
  origin?: string
  keepaliveInterval?: number
}

export interface FridaProcess {
  pid: number
  /** On Android, the main process of an app with a launcher icon has the app's label. */
  name: string
  parentPid: number | null
  applications: string[]
}

export interface FridaApplication {
  identifier: string
  name: string
  /** null while it does not run. */
  pid: number | null
}

export interface ScriptEvent {
  /** From 1, without gaps, counting those that were dropped. */
  seq: number
  /** When the worker got it. */
  time: string
  type: 'send' | 'log' | 'error'
  /** What was sent; a log line's text; an error's `{description, stack}`. Once cut, the start of its JSON. */
  payload: unknown
  level?: string
  /** `send`'s second argument, in base64. */
  data?: string
  truncated?: true
  originalBytes?: number
}

/** The host names sessions and scripts, so that it can close one whose making it has given up waiting for. */
export interface Operations {
  ping: [object, null]
  /** `access` is `jailed` where Frida works without its server. */
  probe: [{ device: DeviceSpec }, { id: string; access: string | null; os: string | null }]
  processes: [{ device: DeviceSpec }, FridaProcess[]]
  /** Without identifiers, Android lists only the apps with a launcher icon. */
  applications: [{ device: DeviceSpec; identifiers: string[] | null }, FridaApplication[]]
  attach: [{ device: DeviceSpec; session: string; pid: number }, null]
  spawn: [{ device: DeviceSpec; session: string; program: string; argv: string[] | null }, number]
  resume: [{ session: string }, null]
  kill: [{ session: string }, null]
  /** For a suspended process whose session was lost. Another that has its pid by now has another name. */
  killOrphan: [{ device: DeviceSpec; pid: number; name: string }, null]
  load: [{ session: string; script: string; source: string }, null]
  /** Bytes come back as `{base64}`. */
  call: [{ script: string; name: string; args: unknown[] }, unknown]
  /** These give false if the target did not confirm in time. */
  closeScript: [{ script: string }, boolean]
  closeSession: [{ session: string }, boolean]
}

export type Operation = keyof Operations

export type Request = { id: number; op: Operation; args: object } | { cancel: number }

export interface Failure {
  /** `script` is the script's own error. `frida` is Frida's, which only its text tells apart. */
  kind: 'frida' | 'script' | 'too-large' | 'too-deep' | 'ambiguous'
  message: string
}

export type Notice =
  | { notice: 'ready'; version: string }
  | { notice: 'unavailable'; message: string }
  | { notice: 'spawned'; session: string; pid: number; name: string }
  | { notice: 'resumed'; session: string }
  | { notice: 'events'; script: string; events: ScriptEvent[] }
  | { notice: 'destroyed'; script: string }
  | { notice: 'detached'; session: string; reason: string; crash: string | null }

/** Every request gets one reply, also when it is cancelled. All events that came before it have been sent by then. */
export type Reply = { id: number; result: unknown } | { id: number; error: Failure }
