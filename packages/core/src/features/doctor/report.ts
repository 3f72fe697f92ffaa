// What `doctor --device` writes. Users send it to strangers, so no text of the device's goes in but its make and release.
import type { CommandName } from './check.ts'
import type { FeatureId } from './checked-features.ts'

export type Verdict = 'works' | 'fails' | 'not-on-this-release' | 'not-checked'

export type Cause =
  'no-answer' | 'too-much-output' | 'no-program' | 'no-service' | 'denied' | 'exit-code' | 'not-understood'

export interface CommandResult {
  /** Its name in DroidDeck's source. Its arguments may hold a name, and are left out. */
  command: CommandName
  feature: FeatureId
  verdict: Verdict
  /** Of one that fails. */
  cause?: Cause
  /** Of one that was not checked. */
  reason?: string
  /** These three are there if it was run. The exit code is null if it was closed before its end. */
  exitCode?: number | null
  durationMs?: number
  outputBytes?: number
  /** What the parser did not get. */
  missing?: string[]
  /** Of one that fails. `stdout` is null for an image or the log. */
  shape?: { stdout: string[] | null; stderr: string[] }
}

export interface FeatureResult {
  feature: FeatureId
  verdict: Verdict
}

export interface DeviceReport {
  formatVersion: 1
  droiddeckVersion: string
  device: { maker: string | null; model: string | null; release: string | null; sdk: number | null }
  features: FeatureResult[]
  commands: CommandResult[]
}
