// What the audits of the devices' logs come to.
import { type Figure, grouped } from '../bench/report.ts'
import type { GapAccuracy, LineAudit } from './line-audit.ts'

/**
 * A gap's time also takes in what the sockets held, the lines of buffers that lost nothing, and a later stall that logd's
 * totals cannot clear while the log flows. Up to Android 11 it takes in what the buffer still held as well.
 */
const WIDEST_RATIO = 2
const SLACK_LINES_PER_GAP = 20
/** logd's totals are exact only while nothing is written, so gaps under a steady flow may say that theirs are not. */
const ESTIMATE_TOLERANCE = 0.02

const sum = <Item>(items: readonly Item[], count: (item: Item) => number): number =>
  items.reduce((all, item) => all + count(item), 0)

function readFigure(audits: readonly LineAudit[]): Figure {
  const read = sum(audits, (audit) => audit.read)
  const inGaps = sum(audits, ({ missing }) => missing.inGaps)
  const justBeforeKills = sum(audits, ({ missing }) => missing.justBeforeKills)
  return {
    measure: 'Lines read once',
    ours: `${grouped(read)}; ${grouped(inGaps)} inside reported gaps, and ${grouped(justBeforeKills)} lost just before a kill on a full disk`,
    baseline: `written: ${grouped(sum(audits, ({ next }) => next))}`,
    // Otherwise one gap over everything would pass.
    target: { text: 'a quarter on each device', isMet: audits.every((audit) => audit.read >= audit.next / 4) },
  }
}

function wrongFigure(audits: readonly LineAudit[]): Figure {
  const unreported = audits.map(({ missing }) => missing.unreported)
  for (const [index, numbers] of unreported.entries()) {
    if (numbers.length > 0)
      console.error(`Device ${index} lacks lines between ${numbers[0]} and ${numbers.at(-1)} without a gap.`)
  }
  const missing = sum(unreported, ({ length }) => length)
  const repeated = sum(audits, (audit) => audit.repeated)
  return {
    measure: 'Lines missing without a gap, and lines repeated',
    ours: `${grouped(missing)} and ${grouped(repeated)}`,
    baseline: '',
    target: { text: '0', isMet: missing + repeated === 0 },
  }
}

function cursorFigure(audits: readonly LineAudit[]): Figure {
  const refused = sum(audits, ({ cursors }) => cursors.refused)
  return {
    measure: 'Cursors that a DroidDeck refused after a kill, with room on the disk',
    ours: String(refused),
    baseline: `taken: ${sum(audits, ({ cursors }) => cursors.carried)}`,
    target: { text: '0', isMet: refused === 0 },
  }
}

function isCountRight({ isExact, counted, lost, gaps }: GapAccuracy): boolean {
  return Math.abs(counted - lost) <= (isExact ? 0 : ESTIMATE_TOLERANCE * lost + SLACK_LINES_PER_GAP * gaps)
}

function countFigure(audits: readonly LineAudit[]): Figure {
  const accuracies = audits.map(({ accuracy }) => accuracy)
  return {
    measure: "The last DroidDeck's gaps: lines that they count, by device",
    ours: accuracies.map(({ counted, isExact }) => `${isExact ? '' : 'about '}${grouped(counted)}`).join('; '),
    baseline: `lost: ${accuracies.map(({ lost }) => grouped(lost)).join('; ')}`,
    target: { text: `the same, or "about" within ${100 * ESTIMATE_TOLERANCE}%`, isMet: accuracies.every(isCountRight) },
  }
}

function isNarrow({ accuracy: { spanned, lost, gaps }, bufferLines }: LineAudit): boolean {
  return spanned <= WIDEST_RATIO * lost + bufferLines * gaps
}

function widthFigure(audits: readonly LineAudit[]): Figure {
  const accuracies = audits.map(({ accuracy }) => accuracy)
  return {
    measure: 'Lines that they span',
    ours: accuracies.map(({ spanned, gaps }) => `${grouped(spanned)} in ${gaps} gaps`).join('; '),
    baseline: `lost: ${accuracies.map(({ lost }) => grouped(lost)).join('; ')}`,
    target: { text: `${WIDEST_RATIO}×, and one buffer a gap`, isMet: audits.every(isNarrow) },
  }
}

/** Whether waiting could improve no figure. */
export const isSettled = (audits: readonly LineAudit[]): boolean =>
  audits.every(({ missing, accuracy }) => missing.unreported.length === 0 && accuracy.counted === accuracy.lost)

export function lineFigures(audits: readonly LineAudit[]): Figure[] {
  const figures = [
    readFigure(audits),
    wrongFigure(audits),
    cursorFigure(audits),
    countFigure(audits),
    widthFigure(audits),
  ]
  if (figures.some(({ target }) => !target?.isMet)) for (const audit of audits) console.error(audit.describe())
  return figures
}
