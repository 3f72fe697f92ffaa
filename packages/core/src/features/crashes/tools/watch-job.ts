// adb_watch_crash in the background: it reports each crash, and each gap or problem once.
import type { Job } from '../../../kernel/jobs/job.ts'
import { counted } from '../../../kernel/text-form.ts'
import type { Gap } from '../../logs/index.ts'
import { type CrashWatch, MAX_CRASHES } from './crash-watch.ts'
import { crashesText } from './describe.ts'

const OUTAGE = 'disconnected'

/** By what makes two of them the same. */
type Troubles = ReadonlyMap<string, string>

interface JobRequest {
  package?: string | undefined
  intervalMs: number
  timeoutMs?: number | undefined
}

const keyOf = ({ reason, from }: Gap): string => (reason === OUTAGE ? reason : `${reason} ${from}`)

async function troublesOf(watch: CrashWatch): Promise<Troubles> {
  const gaps = (await watch.gaps()).map((gap) => [keyOf(gap), String(gap.message)] as const)
  const problems = watch.problems.map(({ english }) => [english, english] as const)
  return new Map([...gaps, ...problems])
}

function newsOf(now: Troubles, reported: Troubles): string[] {
  const added = [...now].flatMap(([key, text]) => (reported.has(key) ? [] : text))
  return reported.has(OUTAGE) && !now.has(OUTAGE) ? [...added, 'The log is being read again.'] : added
}

export function watchJob(watch: CrashWatch, { package: name, intervalMs, timeoutMs = Infinity }: JobRequest): Job {
  return {
    kind: 'crashes',
    label: [watch.device.serial, name].filter(Boolean).join(' '),
    run: (output, signal) =>
      watch.holdingLog(async () => {
        const startedAt = performance.now()
        const leftMs = (): number => timeoutMs - (performance.now() - startedAt)
        let total = 0
        let reported: Troubles = new Map()
        const patience = {
          isOver: async () => leftMs() <= 0 || newsOf(await troublesOf(watch), reported).length > 0,
          waitMs: () => Math.min(intervalMs, leftMs()),
        }
        for (;;) {
          const isLast = leftMs() <= 0
          const { crashes } = await watch.next(patience, signal)
          const troubles = await troublesOf(watch)
          output.write(newsOf(troubles, reported).map((text) => ({ text, entries: 0, isGap: true })))
          reported = troubles
          for (const same of Map.groupBy(crashes, ({ issue }) => issue).values()) {
            output.write([{ text: crashesText(same, 3000).join('\n'), entries: same.length }])
          }
          total += crashes.length
          if (isLast && crashes.length < MAX_CRASHES) return `${counted(total, 'crash', 'crashes')} in ${timeoutMs} ms`
        }
      }),
  }
}
