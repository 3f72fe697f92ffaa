// Makes one summary of the patterns of several logs.
import { priorityOf } from '@droiddeck/android'
import type { PatternSummary } from '../logs/index.ts'
import { type Positions, seqOf } from './cursors.ts'
import type { Answer, Answers } from './read-each.ts'
import { type LogcatResult, labelled, type Pattern, resultOf, sum } from './result.ts'

/** All that a log keeps apart, so that the counts of several logs add up. */
export const ALL_PATTERNS = 20_000
const LAST_SHARE = 0.1

const severityOf = ({ level }: Pattern): number => Math.max(priorityOf('I'), priorityOf(level))

function patternsOf({ log, found }: Answer<PatternSummary>): Pattern[] {
  const lateSeq = seqOf(found.nextCursor) - LAST_SHARE * found.searched.rows
  return found.patterns.map(({ isNew, first, last, ...pattern }) => ({
    ...pattern,
    isNew: isNew ?? seqOf(first.cursor) > lateSeq,
    first: labelled(log, first),
    last: labelled(log, last),
    serials: log.serial === null ? [] : [log.serial],
  }))
}

/** A pattern is new only if it is so in every log that has it. */
function joined(a: Pattern, b: Pattern): Pattern {
  return {
    ...(b.last.loggedAt > a.last.loggedAt ? b : a),
    count: a.count + b.count,
    isNew: a.isNew && b.isNew,
    first: b.first.loggedAt < a.first.loggedAt ? b.first : a.first,
    serials: [...a.serials, ...b.serials],
  }
}

/** New patterns come first, errors before warnings before the rest. They take half of the room at most, unless the others leave more. */
export function mergePatterns(all: Answers<PatternSummary>, after: Positions | null, limit: number): LogcatResult {
  const groups = Map.groupBy(all.answers.flatMap(patternsOf), ({ level, tag, pattern }) => `${level}${tag}\0${pattern}`)
  const merged = [...groups.values()].map((same) => same.reduce(joined)).sort((a, b) => b.count - a.count)
  const known = merged.filter(({ isNew }) => !isNew)
  const appeared = merged
    .filter(({ isNew }) => isNew)
    .sort((a, b) => severityOf(b) - severityOf(a))
    .slice(0, Math.max(Math.ceil(limit / 2), limit - known.length))
  return {
    ...resultOf(all, after),
    truncated: merged.length > limit,
    patterns: [...appeared, ...known].slice(0, limit),
    patternsTotal: merged.length,
    ungrouped: sum(all.answers, ({ found }) => found.ungrouped),
    comparedWith: sum(all.answers, ({ found }) => found.comparedWith?.entries ?? 0),
  }
}
