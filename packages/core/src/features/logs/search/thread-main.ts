// A search thread's entry.
import { entryCondition } from './entry-condition.ts'
import { runTask, type ScanResult, type ScanTask } from './task.ts'

export default function scan(task: ScanTask): ScanResult {
  return runTask(task, entryCondition(task.filter.query, task.filter.options))
}
