// Looking for plain text, which is what most queries do, without decoding the entries.
import { CUT_MARK, LEVELS } from '@droiddeck/android'
import type { LogBlock } from '../ring/block.ts'
import type { LoggedProcess } from '../store/rows.ts'
import { ByteSearch } from './byte-search.ts'
import { rowsThatMayBeCut } from './cut-rows.ts'
import { byText, every, type Narrow, type Selection, some } from './selection.ts'
import { appOf, byLine, byProcess, caseFolder, messageOf, type TextTest, textTest } from './text-terms.ts'

const CACHED_TIDS = 16_384

/** Keeps the rows whose message, or with `inTagToo` whose tag, holds the text. */
function keepHits(search: ByteSearch, inTagToo: boolean, { block, from, mask }: Selection): void {
  const { starts, messageStarts } = block
  const findFrom = search.within(block.bytes, starts[from] ?? 0, starts[from + mask.length] ?? 0)
  let hit = -1
  for (let index = 0; index < mask.length; index++) {
    if (mask[index] === 0) continue
    const row = from + index
    const rowEnd = starts[row + 1] ?? 0
    if (hit < rowEnd) {
      const start = inTagToo ? block.tagStart(row) : (messageStarts[row] ?? 0)
      if (hit < start) hit = findFrom(start)
      if (hit < 0) {
        mask.fill(0, index)
        return
      }
    }
    if (hit + search.length > rowEnd) mask[index] = 0
  }
}

export function messageContains(text: string, matchCase: boolean, inTagToo = false): Narrow {
  const test = textTest({ mode: 'contains', text }, matchCase)
  const hasText = (block: LogBlock, row: number, selection: Selection): boolean =>
    test(messageOf(block, row, selection)) || (inTagToo && test(block.tag(row)))
  const confirm = byText(hasText)
  // The raw bytes differ from the text in these: a NUL or a line break ends a message, and U+FFFD stands for damage.
  if (text === '' || /[\0\n\ufffd]/.test(text)) return confirm
  const search = new ByteSearch(text, matchCase)
  const hits: Narrow = (selection) => keepHits(search, inTagToo, selection)
  const confirmCutRows: Narrow = async (selection) => {
    const { block, from, mask, pacer } = selection
    for (const row of rowsThatMayBeCut(block)) {
      if (mask[row - from] !== 1) continue
      if (!hasText(block, row, selection)) mask[row - from] = 0
      if (pacer.isDue) await pacer.pause()
    }
  }
  const inWhole = search.isExact ? hits : every([hits, confirm])
  const inCut = text.includes(CUT_MARK) ? confirm : every([hits, search.isExact ? confirmCutRows : confirm])
  return (selection) => (selection.cutsTypedInput ? inCut : inWhole)(selection)
}

/** Whether `text` can be laid over `part`, or over one of its ends, so that they agree where they meet. */
function canOverlap(text: string, part: string): boolean {
  for (let shift = 1 - text.length; shift < part.length; shift++) {
    const agrees =
      shift < 0
        ? part.startsWith(text.slice(-shift, part.length - shift))
        : text.startsWith(part.slice(shift, shift + text.length))
    if (agrees) return true
  }
  return false
}

/** Digits alone lie within one number: the pid, the tid, or a part of the date and time. */
function numbersContain(digits: string): Narrow {
  const holds = (number: number): boolean => String(number).includes(digits)
  const seen = new Int32Array(CACHED_TIDS).fill(-1)
  const verdicts = new Uint8Array(CACHED_TIDS)
  const inTid: Narrow = ({ block: { tids }, from, mask }) => {
    for (let index = 0; index < mask.length; index++) {
      const tid = tids[from + index] ?? 0
      const slot = tid & (CACHED_TIDS - 1)
      if (seen[slot] !== tid) {
        seen[slot] = tid
        verdicts[slot] = holds(tid) ? 1 : 0
      }
      mask[index] = (mask[index] ?? 0) & (verdicts[slot] ?? 0)
    }
  }
  const inMilliseconds = Uint8Array.from({ length: 1000 }, (_, count) =>
    Number(String(count).padStart(3, '0').includes(digits)),
  )
  const inTime: Narrow = ({ block: { times }, from, mask, zone }) => {
    let secondStart = Number.NaN
    let isInSecond = false
    for (let index = 0; index < mask.length; index++) {
      const time = times[from + index] ?? 0
      if (!(time >= secondStart && time < secondStart + 1000)) {
        secondStart = Math.floor(time / 1000) * 1000
        isInSecond = zone.formatLocal(secondStart).slice(0, -3).includes(digits)
      }
      if (!isInSecond && inMilliseconds[(time - secondStart) | 0] === 0) mask[index] = 0
    }
  }
  return some([byProcess(({ pid }) => holds(pid)), inTid, ...(digits.length <= 'YYYY'.length ? [inTime] : [])])
}

/** The rows in which the text may start among the numbers that open the line. */
function startsInNumbers(text: string, hasText: TextTest): Narrow[] {
  const [head = ''] = text.split(' ')
  const shape = head.replace(/\d/g, '0')
  const fitsDated = '0000-00-00 00:00:00.000 0000000-0000000'.includes(shape)
  const fitsUptime = '000000000.000'.includes(shape)
  const inLine = byLine(hasText)
  const inNumbers = /^\d+$/.test(text) ? numbersContain(text) : null
  if (!inNumbers && !fitsDated && !fitsUptime) return []
  // The columns also hold the year and the ids that a file's line lacks, and hold an uptime as a date.
  const inFileNumbers = inNumbers && every([inNumbers, inLine])
  const narrow: Narrow = (selection) => {
    const { forms, mask } = selection
    if (fitsUptime && forms?.hasUptimes) return inLine(selection)
    const search = (forms ? inFileNumbers : inNumbers) ?? (fitsDated ? inLine : null)
    return search ? search(selection) : void mask.fill(0)
  }
  return [narrow]
}

/**
 * Finds text in the whole line, and writes a line out only where the text could run from one field into the next.
 * To do so it must overlap the numbers at the start, or the package and level that stand between tag and message.
 */
export function lineContains(text: string, matchCase: boolean): Narrow {
  const fold = caseFolder(matchCase)
  const hasText = textTest({ mode: 'contains', text }, matchCase)
  const reach = new Map<string, boolean>()
  const reachesMiddle = (process: LoggedProcess): boolean => {
    const app = appOf(process)
    if (!reach.has(app))
      reach.set(
        app,
        LEVELS.some((level) => canOverlap(fold(text), fold(` ${app} ${level}: `))),
      )
    return reach.get(app) === true
  }
  return some([
    messageContains(text, matchCase, true),
    byProcess((process) => hasText(appOf(process))),
    every([byProcess(reachesMiddle), byLine(hasText)]),
    ...startsInNumbers(text, hasText),
  ])
}
