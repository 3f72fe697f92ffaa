// `dumpsys meminfo PACKAGE` (ActivityThread.dumpMemInfoTable).
import { countIn, countOf } from '../text/fields.ts'

export interface Meminfo {
  process: string | null
  pid: number | null
  totalPssKb: number
  totalRssKb: number | null
  totalSwapPssKb: number | null
  javaHeapKb: number | null
  nativeHeapKb: number | null
  graphicsKb: number | null
  codeKb: number | null
  views: number | null
  activities: number | null
}

/** Each process in the dump. */
export function parseMeminfos(dump: string): Meminfo[] {
  const parts = dump.split(/^(?=\*\* MEMINFO in pid )/m).filter((part) => part.startsWith('** MEMINFO'))
  return (parts.length > 0 ? parts : [dump]).flatMap((part) => parseProcess(part) ?? [])
}

/** The first process in the dump. null if there is none. */
export function parseMeminfo(dump: string): Meminfo | null {
  return parseMeminfos(dump)[0] ?? null
}

function parseProcess(text: string): Meminfo | null {
  const value = (label: string): number | null => countIn(text, new RegExp(`\\b${label} +(\\d+)`))
  const [, pid, process = null] = /^\*\* MEMINFO in pid (\d+) \[(.*)\]/.exec(text) ?? []
  // Android 10 and earlier say TOTAL:, and Android 5 has the table's row alone.
  const totalPssKb = value('TOTAL PSS:') ?? value('TOTAL:') ?? value('TOTAL')
  if (totalPssKb === null || (!pid && !text.includes('App Summary'))) return null
  return {
    process,
    pid: countOf(pid),
    totalPssKb,
    totalRssKb: value('TOTAL RSS:'),
    totalSwapPssKb: value('TOTAL SWAP PSS:'),
    javaHeapKb: value('Java Heap:'),
    nativeHeapKb: value('Native Heap:'),
    graphicsKb: value('Graphics:'),
    codeKb: value('Code:'),
    views: value('Views:'),
    activities: value('Activities:'),
  }
}
