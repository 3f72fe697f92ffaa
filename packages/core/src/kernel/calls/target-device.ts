/** What the pipeline and the policy need of the device that a call acts on. One device is always one object. */
export interface TargetDevice {
  readonly serial: string
  readonly model: string | null
  readonly simulated: boolean
  /** An approval holds for one boot. */
  readonly bootId: string | null
  /** The time on its clock, never later than it truly is. */
  nowAtEarliest(): number
  /** Throws if it cannot be reached. */
  requireTransport(): unknown
}
