/** Where the clock of a board that cannot keep time starts, plus the time that a boot takes. */
const CLOCKLESS_BOOT_TIME = Date.parse('2010-01-01T00:00:20Z')

/** A device's wall clock, which can be set and so may step either way. */
export class Clock {
  readonly #keepsTime: boolean
  #offsetMs = 0

  constructor(keepsTime: boolean) {
    this.#keepsTime = keepsTime
    this.boot()
  }

  now(): number {
    return this.at(Date.now())
  }

  /** What it reads at a time on this computer's clock. */
  at(hostTime: number): number {
    return hostTime + this.#offsetMs
  }

  step(milliseconds: number): void {
    this.#offsetMs += milliseconds
  }

  boot(): void {
    if (!this.#keepsTime) this.#offsetMs = CLOCKLESS_BOOT_TIME - Date.now()
  }
}
