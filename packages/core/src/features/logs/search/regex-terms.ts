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
import { assertionsOf, Context, type Program } from './regex/program.ts'
import { requiredNeedles } from './regex/required-needles.ts'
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

function lineTest(program: Program, readHeader: HeaderReader, triesMessageAlone: boolean): RowTest {
  const automaton = new Automaton(program)
  const inMessage = messageTest(program, automaton, true)
  return (stretch, row) =>
    (triesMessageAlone && inMessage(stretch, row)) ||
    stretch.endsInMatch(automaton, readHeader(automaton, stretch, row), row)
}

/** Otherwise a match in the message alone is one in the line, and spares reading the header. */
const looksForStart = (program: Program): boolean =>
  (assertionsOf(program) & (Context.textStart | Context.lineStart)) !== 0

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
    const needles = needlesInFields(program, '')
    const candidates = needles && some([byNeedles(needles, 'either'), appHasOneOf(needles)])
    return among(candidates, lineTest(program, readLineHeader, needles !== null && !looksForStart(program)))
  })
}

/** As `logcat | grep -E` would. `^` also matches at the start of the message. */
export function threadtimeMatches(program: Program): Condition {
  return whenUsed(() => {
    const needles = needlesInFields(program, `:${CONTROL_PICTURES}`)
    const candidates = needles && byNeedles(needles, 'either')
    return among(candidates, lineTest(program, readThreadtimeHeader, needles !== null || looksForStart(program)))
  })
}
