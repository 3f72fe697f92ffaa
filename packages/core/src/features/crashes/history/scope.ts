/** What is listed beside the issues: watches and kills. */
export interface Scope {
  deviceKey?: number
  deviceKeys?: readonly number[]
  simulated: boolean
  package?: string
  since?: number
  until?: number
}

export const IN_SCOPE = `simulated = :simulated AND coalesce(deviceKey = :deviceKey, TRUE)
  AND (:deviceKeys IS NULL OR deviceKey IN (SELECT value FROM json_each(:deviceKeys)))`
export const LISTED = 50

/** The values of `IN_SCOPE`, with `since` and `until`. */
export function scopeValues(scope: Scope): Record<string, string | number | null> {
  return {
    deviceKey: scope.deviceKey ?? null,
    deviceKeys: scope.deviceKeys ? JSON.stringify(scope.deviceKeys) : null,
    simulated: Number(scope.simulated),
    since: scope.since ?? 0,
    until: scope.until ?? Number.MAX_SAFE_INTEGER,
  }
}
