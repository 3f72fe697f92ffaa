import type { Store } from '../src/kernel/store/store.ts'

/** Adds an agent's taps, launches and commands on a device, ten seconds apart, of which the last was an hour ago. */
export function fillLedger(store: Store, deviceKey: number, rows: number): void {
  store.run(
    `WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < :rows)
     INSERT INTO operations
       (time, callerKind, callerId, caller, tool, effect, deviceKey, simulated, package, summary, approval, outcome,
        action, params)
     SELECT strftime('%Y-%m-%dT%H:%M:%fZ', unixepoch() - 3600 - (:rows - n) * 10, 'unixepoch'),
       'agent', 'call:/earlier', 'agent (/earlier)',
       CASE n % 4 WHEN 0 THEN 'adb_shell' WHEN 1 THEN 'adb_app' ELSE 'adb_input' END,
       iif(n % 4 = 0, 'change', 'interact'), :deviceKey, FALSE, iif(n % 4 = 0, NULL, 'com.example.earlier'),
       CASE n % 4 WHEN 0 THEN 'Run: touch /sdcard/' || n WHEN 1 THEN 'Launch com.example.earlier' ELSE 'Tap 10,' || n END,
       'allowed-by-config', 'ok', CASE n % 4 WHEN 0 THEN 'run' WHEN 1 THEN 'launch' ELSE 'tap' END, '{}'
     FROM numbers`,
    { deviceKey, rows },
  )
}
