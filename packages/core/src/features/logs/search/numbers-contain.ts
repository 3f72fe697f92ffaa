// Looking for plain text among the time and the ids that open a line.
import { RE2JS } from 're2js'
import { byProcess, byRow, type Condition, Cost, every, some } from './condition.ts'
import { readLineNumbers } from './line-headers.ts'
import { Automaton } from './regex/automaton.ts'

const CACHED_TIDS = 16_384
const MAX_ID_DIGITS = 10

function tidContains(digits: string): Condition {
  const seen = new Int32Array(CACHED_TIDS).fill(-1)
  const verdicts = new Uint8Array(CACHED_TIDS)
  return {
    cost: Cost.column,
    narrow({ block, from, to }, { rows }) {
      const { tids } = block.origins
      for (let row = from; row < to; row++) {
        const tid = tids[row] ?? 0
        const slot = tid & (CACHED_TIDS - 1)
        if (seen[slot] !== tid) {
          seen[slot] = tid
          verdicts[slot] = String(tid).includes(digits) ? 1 : 0
        }
        rows[row] = (rows[row] ?? 0) & (verdicts[slot] ?? 0)
      }
    },
  }
}

function timeContains(digits: string): Condition {
  const inMilliseconds = Uint8Array.from({ length: 1000 }, (_, count) =>
    Number(String(count).padStart(3, '0').includes(digits)),
  )
  return {
    cost: Cost.column,
    narrow({ block, from, to, surroundings: { zone } }, { rows }) {
      const { times } = block.stamps
      let secondStart = Number.NaN
      let isInSecond = false
      for (let row = from; row < to; row++) {
        const time = times[row] ?? 0
        if (!(time >= secondStart && time < secondStart + 1000)) {
          secondStart = Math.floor(time / 1000) * 1000
          isInSecond = zone.formatLocal(secondStart).slice(0, -3).includes(digits)
        }
        if (!isInSecond && inMilliseconds[(time - secondStart) | 0] === 0) rows[row] = 0
      }
    },
  }
}

function writtenNumbersContain(text: string): Condition {
  const automaton = new Automaton(RE2JS.compile(RE2JS.quote(text)).re2().prog)
  return byRow(Cost.automaton, (stretch, row) => automaton.accepts(readLineNumbers(automaton, stretch, row)))
}

/** Digits alone lie within one number: the pid, the tid, or a part of the date and time. */
function numbersContain(digits: string): Condition {
  const inIds = [byProcess(({ pid }) => String(pid).includes(digits)), tidContains(digits)]
  const inColumns = some([...inIds, ...(digits.length <= 'YYYY'.length ? [timeContains(digits)] : [])])
  const inWritten = writtenNumbersContain(digits)
  const inFile = every([inColumns, inWritten])
  return {
    cost: Cost.column,
    narrow(stretch, mask) {
      // The columns also hold the year and the ids that a file's line lacks, and hold an uptime as a date.
      const { forms } = stretch.surroundings
      const condition = forms?.hasUptimes ? inWritten : forms ? inFile : inColumns
      condition.narrow(stretch, mask)
    },
  }
}

/** Keeps the rows whose numbers have the text as far as its first space. null if no row's can. */
export function startsInNumbers(text: string): Condition | null {
  if (/^\d+$/.test(text)) return text.length > MAX_ID_DIGITS ? null : numbersContain(text)
  const [head = ''] = text.split(' ')
  const shape = head.replace(/\d/g, '0')
  const fits = (numbers: string): boolean => numbers.includes(shape)
  const written = (): Condition => writtenNumbersContain(text.slice(0, head.length + 1))
  if (fits('0000-00-00 00:00:00.000 0000000-0000000')) return written()
  if (!fits('000000000.000')) return null
  const inUptime = written()
  return {
    cost: inUptime.cost,
    narrow: (stretch, mask) =>
      stretch.surroundings.forms?.hasUptimes ? inUptime.narrow(stretch, mask) : mask.clear(stretch),
  }
}
