// Conditions that match a regular expression: needles pick the rows that may match, and an automaton reads those.
import { CUT_MARK, LEVELS } from '@droiddeck/android'
import {
  byHits,
  byProcess,
  byRow,
  type Condition,
  Cost,
  every,
  type Field,
  type RowTest,
  some,
  unlessRuledOut,
} from './condition.ts'
import { gramsOfNeedle, hasOddCharacters, textMayHold } from './gram-bitmap.ts'
import { type HeaderReader, readLineHeader, readThreadtimeHeader } from './line-headers.ts'
import { canConsistOf, fitsIn, type Needle, ODD_CHARACTERS } from './needle.ts'
import { NeedleSearch } from './needle-search.ts'
import { Automaton } from './regex/automaton.ts'
import { ANY_CONTEXT, assertionsOf, Context, type Program, reach, readsRune } from './regex/program.ts'
import { requiredNeedles } from './regex/required-needles.ts'
import { lastHits } from './stretch.ts'
import { appOf, isAscii } from './text-terms.ts'

const IN_NUMBERS = '0123456789-:.'
/** What a threadtime header writes for the control characters of a tag. */
const CONTROL_PICTURES = String.fromCharCode(...Array.from({ length: 0x22 }, (_, index) => 0x2400 + index))

/** Keeps the rows whose field has one of the needles, or an odd character. */
export function byNeedles(needles: readonly Needle[], field: Field): Condition {
  const grams = needles.map(gramsOfNeedle)
  return unlessRuledOut(
    (bitmap) => hasOddCharacters(bitmap) || grams.some((list) => textMayHold(bitmap, list)),
    byHits(new NeedleSearch([...needles, ...ODD_CHARACTERS]), field),
  )
}

/** Making one takes milliseconds, which a thread that only checks a query need not spend. */
function whenUsed(make: () => Condition): Condition {
  let made: Condition | undefined
  const condition = (): Condition => {
    made ??= make()
    return made
  }
  return {
    cost: Cost.automaton,
    verdict: (block) => condition().verdict?.(block) ?? null,
    narrow: (stretch, mask) => condition().narrow(stretch, mask),
  }
}

function among(candidates: Condition | null, test: RowTest): Condition {
  const exactly = byRow(Cost.automaton, test)
  return candidates ? every([candidates, exactly]) : exactly
}

export function tagMatches(program: Program): Condition {
  return whenUsed(() => {
    const automaton = new Automaton(program)
    const needles = requiredNeedles(program, '')
    return among(needles && byNeedles(needles, 'tag'), (stretch, row) =>
      automaton.matches(stretch.block.text, stretch.block.tagStart(row), stretch.tagEnd(row)),
    )
  })
}

function messageTest(program: Program, automaton: Automaton, hasHits: boolean): RowTest {
  // An assertion would take the edge of a piece for that of the text.
  const triesNearHit = hasHits && assertionsOf(program) === 0
  return (stretch, row) =>
    (triesNearHit && stretch.matchesNearHit(automaton, row)) || stretch.endsInMatch(automaton, automaton.start, row)
}

export function messageMatches(program: Program): Condition {
  return whenUsed(() => {
    const automaton = new Automaton(program)
    const needles = requiredNeedles(program, CUT_MARK)
    return among(needles && byNeedles(needles, 'message'), messageTest(program, automaton, needles !== null))
  })
}

/** Needles that lie within one field of a line, and never in its numbers or its level. */
function needlesInFields(program: Program, barred: string): Needle[] | null {
  const needles = requiredNeedles(program, `${CUT_MARK} ${barred}`)
  const isInHeader = (needle: Needle): boolean =>
    canConsistOf(needle, IN_NUMBERS) || LEVELS.some((level) => fitsIn(needle, Buffer.from(`${level}:`)))
  return needles?.some(isInHeader) ? null : needles
}

const looksForStart = (program: Program): boolean =>
  (assertionsOf(program) & (Context.textStart | Context.lineStart)) !== 0

/** Every header ends in a colon and a space. */
function mayCrossIntoMessage(program: Program): boolean {
  const { readers } = reach(program, [program.start], ANY_CONTEXT)
  const startsWithSpace = readers.some((at) => program.inst[at]?.matchRune(0x20))
  return startsWithSpace || program.inst.some((instruction) => readsRune(instruction) && instruction.matchRune(0x3a))
}

function wholeLineTest(automaton: Automaton, readHeader: HeaderReader): RowTest {
  return (stretch, row) => stretch.endsInMatch(automaton, readHeader(automaton, stretch, row), row)
}

/** The rows that have a needle, and a match in their message alone or in their line. The header is seldom read. */
function aroundNeedles(program: Program, needles: readonly Needle[], automaton: Automaton, inLine: RowTest): Condition {
  const inMessage = messageTest(program, automaton, true)
  const mayCross = mayCrossIntoMessage(program)
  return among(byNeedles(needles, 'either'), (stretch, row) => {
    if (inMessage(stretch, row)) return true
    const isHitInTag = (lastHits[row] ?? 0) <= stretch.tagEnd(row)
    return (mayCross || isHitInTag) && inLine(stretch, row)
  })
}

function appHasOneOf(needles: readonly Needle[]): Condition {
  const verdicts = new Map<string, boolean>()
  return byProcess((process) => {
    const app = appOf(process)
    if (!verdicts.has(app))
      verdicts.set(app, !isAscii(app) || needles.some((needle) => fitsIn(needle, Buffer.from(app))))
    return verdicts.get(app) === true
  }, needles.map(gramsOfNeedle))
}

export function lineMatches(program: Program): Condition {
  return whenUsed(() => {
    const automaton = new Automaton(program)
    const inLine = wholeLineTest(automaton, readLineHeader)
    const needles = needlesInFields(program, '')
    if (!needles) return among(null, inLine)
    // A match in the message alone is one in the line, unless it takes the message's start for the line's.
    const inFields = looksForStart(program)
      ? among(byNeedles(needles, 'either'), inLine)
      : aroundNeedles(program, needles, automaton, inLine)
    return some([inFields, among(appHasOneOf(needles), inLine)])
  })
}

/** As `logcat | grep -E` would. `^` also matches at the start of the message. */
export function threadtimeMatches(program: Program): Condition {
  return whenUsed(() => {
    const automaton = new Automaton(program)
    const inLine = wholeLineTest(automaton, readThreadtimeHeader)
    const needles = needlesInFields(program, `:${CONTROL_PICTURES}`)
    if (needles) return aroundNeedles(program, needles, automaton, inLine)
    if (!looksForStart(program)) return among(null, inLine)
    return among(null, (stretch, row) => stretch.endsInMatch(automaton, automaton.start, row) || inLine(stretch, row))
  })
}
