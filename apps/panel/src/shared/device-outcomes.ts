import { createStore } from '../ui/state/store.ts'
import './device-outcomes.css'

type Listed<Outcome> = Outcome & { key: number }

interface Outcomes<Outcome> {
  /** `replaces` picks the earlier outcomes that the new one supersedes. */
  add(deviceId: string, outcome: Outcome, replaces?: (earlier: Outcome) => boolean): void
  dismiss(key: number): void
  /** The device's outcomes, the newest first. */
  use(deviceId: string): Listed<Outcome>[]
}

/** How each device's work ended. An outcome stays until it is dismissed, whatever ends next and whichever device is shown. */
export function createOutcomes<Outcome>(): Outcomes<Outcome> {
  const store = createStore<(Listed<Outcome> & { deviceId: string })[]>([])
  let lastKey = 0
  return {
    add(deviceId, outcome, replaces = () => false) {
      const kept = store.get().filter((earlier) => earlier.deviceId !== deviceId || !replaces(earlier))
      store.set([{ ...outcome, deviceId, key: ++lastKey }, ...kept])
    },
    dismiss: (key) => store.set(store.get().filter((outcome) => outcome.key !== key)),
    use: function useOutcomes(deviceId) {
      return store.use().filter((outcome) => outcome.deviceId === deviceId)
    },
  }
}
