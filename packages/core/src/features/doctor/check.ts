// What a check of one device command is made of.
import type { commands, DeviceZone, DropboxEntry, LogBuffer } from '@droiddeck/android'
import type { FeatureId } from './checked-features.ts'

export type CommandName = keyof typeof commands
type ArgumentsOf<Name extends CommandName> = (typeof commands)[Name] extends (...args: infer Given) => unknown
  ? Given
  : []

/** Android's own app with windows. It is never frozen or ended, so it is there to be asked about. */
export const SYSTEM_UI = 'com.android.systemui'

/** What is known of the device. Checks add what they find, for those of a later round. */
export interface KnownFacts {
  readonly sdk: number | null
  readonly zone: DeviceZone
  readonly logBuffers: readonly LogBuffer[]
  /** Whether the user lets frozen apps be thawed. */
  readonly mayThaw: boolean
  systemUiPid?: number | undefined
  systemServerPid?: number | undefined
  /** Whether logd says that it holds any entry. */
  hasLogEntries?: boolean
  apkPath?: string | undefined
  crashEntry?: DropboxEntry | undefined
  layer?: string | undefined
}

/** Why a command was not run, or why its answer proves nothing. */
export class NotChecked {
  readonly reason: string

  constructor(reason: string) {
    this.reason = reason
  }
}

/** What the parser got, by name. One that is null, undefined, false, NaN or empty is missing. */
export type Fields = Record<string, unknown>

export interface Answer {
  text: string
  bytes: Buffer
}

interface Plan<Arguments> {
  feature: FeatureId
  /** The API levels at which DroidDeck uses it. `until` is the first at which it does not. */
  releases?: { from?: number; until?: number }
  /** 2 for one that needs what the first round finds. */
  round?: 2
  arguments(known: KnownFacts): Arguments | NotChecked
  /** For a command that prints much or never ends: it is closed after so many bytes, or after so long. */
  stopAfter?: { bytes: number; milliseconds?: number }
  /** DroidDeck reads its output whatever its exit code. */
  mayExitWithFailure?: boolean
  /** Its output is an image or log entries, of which the report gets the size alone. */
  isOutputWithheld?: boolean
  /** In a long dump, the lines that the parser reads. */
  relevantLines?: RegExp
  read(answer: Answer, known: KnownFacts): Fields | NotChecked
}

export interface Check extends Plan<readonly unknown[]> {
  command: CommandName
}

export function check<Name extends CommandName>(command: Name, plan: Plan<ArgumentsOf<Name>>): Check {
  return { command, ...plan }
}

export const noArguments = (): [] => []

export function missingFields(fields: Fields): string[] {
  const isMissing = (value: unknown): boolean =>
    [null, undefined, false, '', Number.NaN].includes(value as null) || (Array.isArray(value) && value.length === 0)
  return Object.keys(fields).filter((name) => isMissing(fields[name]))
}

/** Each of `names` of a parser's result, which may be none. */
export function fieldsOf<Parsed>(parsed: Parsed | null | undefined, ...names: (keyof Parsed & string)[]): Fields {
  return Object.fromEntries(names.map((name) => [name, parsed?.[name]]))
}
