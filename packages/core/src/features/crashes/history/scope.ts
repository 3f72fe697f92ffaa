/** What is listed beside the issues: watches and kills. */
export interface Scope {
  deviceKey?: number
  simulated: boolean
  package?: string
  since?: number
}

export const IN_SCOPE = 'simulated = :simulated AND coalesce(deviceKey = :deviceKey, TRUE)'
export const LISTED = 50
