// A search thread's entry.
import type { Condition } from './condition.ts'
import { entryCondition } from './entry-condition.ts'
import { runTask, type ScanResult, type ScanTask } from './task.ts'

const MAX_CONDITIONS = 4

/** The latest, so that a search's automata keep their states from one task to the next. */
const conditions = new Map<string, Condition>()

export default function scan(task: ScanTask): ScanResult {
  const key = JSON.stringify(task.filter)
  const condition = conditions.get(key) ?? entryCondition(task.filter.query, task.filter.options)
  conditions.delete(key)
  conditions.set(key, condition)
  for (const oldest of [...conditions.keys()].slice(0, -MAX_CONDITIONS)) conditions.delete(oldest)
  return runTask(task, condition)
}
