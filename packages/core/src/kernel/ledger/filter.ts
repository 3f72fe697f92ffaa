import type { Operation, OperationFilter } from './operation.ts'

export type Values = Record<string, string | number | null>

const EFFECTS: readonly Operation['effect'][] = ['read', 'interact', 'change', 'note']

const CONDITIONS = {
  outcomes: 'outcome IN (SELECT value FROM json_each(:outcomes))',
  callerKind: 'callerKind = :callerKind',
  deviceKey: 'deviceKey = :deviceKey',
  serial: 'serial = :serial',
  simulated: '(simulated = :simulated OR instr(tool, :orToolPrefix) = 1)',
  package: 'package = :package',
  text: "instr(lower(concat_ws(' ', summary, message, tool, caller, package)), lower(:text)) > 0",
  id: 'id = :id',
  beforeId: 'id < :beforeId',
}

function indexFor(filter: OperationFilter): string {
  if (filter.id !== undefined) return 'NOT INDEXED'
  if (filter.package !== undefined) return 'INDEXED BY operationsByPackage'
  return filter.deviceKey === undefined ? 'INDEXED BY operationsByEffect' : 'INDEXED BY operationsByDeviceAndEffect'
}

/**
 * A query for the ids of the newest matches. Each effect is searched apart, backwards along an index, and the results
 * are merged. Given several effects in one condition, SQLite would sort every match.
 */
export function idsMatching(filter: OperationFilter): { sql: string; values: Values } {
  const { effects = EFFECTS, orRefused, orTool, outcomes, simulated, ...plain } = filter
  const exceptions = [orRefused && "outcome = 'refused'", orTool && 'tool = :orTool'].filter(Boolean).join(' OR ')
  const given = {
    ...plain,
    orTool: EFFECTS.every((effect) => effects.includes(effect)) ? undefined : orTool || undefined,
    outcomes: outcomes && JSON.stringify(outcomes),
    orToolPrefix: simulated === undefined ? undefined : (filter.orToolPrefix ?? null),
    simulated: simulated === undefined ? undefined : Number(simulated),
  }
  const values = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined))
  const conditions = Object.entries(CONDITIONS).flatMap(([name, condition]) => (name in values ? condition : []))
  const searches = EFFECTS.map((effect) => {
    const isWanted = effects.includes(effect) ? 'TRUE' : `(${exceptions || 'FALSE'})`
    const where = [`effect = '${effect}'`, isWanted, ...conditions].join(' AND ')
    return `SELECT id FROM operations ${indexFor(filter)} WHERE ${where}`
  })
  return {
    sql: `${searches.join(' UNION ALL ')} ORDER BY id DESC LIMIT :limit`,
    values: values as Values,
  }
}
