import type { Sections } from '../report/report.ts'
import { type Check, firstSeqOf } from './check.ts'
import { requireWholeLog } from './shared-reads.ts'

export async function logcat(check: Check): Promise<Sections['logcat']> {
  const { logs, source, since, tail, signal } = check
  await requireWholeLog(check)
  const tags = await logs.summary(source, { by: 'tag', level: 'W', fromSeq: await firstSeqOf(check) }, signal)
  const gaps = await logs.gaps(source, { loggedFrom: since, withEvicted: true })
  return {
    total: tags.reduce((sum, { count }) => sum + count, 0),
    byTag: tags.slice(0, tail).map(({ name, count, level, example }) => ({ tag: name, count, level, example })),
    tagTotal: tags.length,
    gaps: gaps.filter(({ reason }, index) => reason === 'evicted' || index >= gaps.length - tail),
    gapTotal: gaps.length,
  }
}
