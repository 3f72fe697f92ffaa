// How far each device's log has had its crashes stored.
import type { Store } from '../../../kernel/store/store.ts'

/** Every crash before this row of this log is stored, and no report goes on across it. */
export interface LogPosition {
  /** The first part of the log's cursors. */
  log: string
  seq: number
}

/** The first row for a log that has none. */
export function storedPosition(store: Store, log: string): number {
  return store.all<{ seq: number }>('SELECT seq FROM logPositions WHERE log = :log', { log })[0]?.seq ?? 1
}

/** Another process may have got further in the same log. */
export function storePosition(store: Store, deviceKey: number, { log, seq }: LogPosition): void {
  store.run(
    `INSERT INTO logPositions VALUES (:deviceKey, :log, :seq)
     ON CONFLICT (deviceKey) DO UPDATE SET seq = iif(log = :log, max(seq, :seq), :seq), log = :log`,
    { deviceKey, log, seq },
  )
}
