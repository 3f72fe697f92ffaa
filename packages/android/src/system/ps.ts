import { countOf } from '../text/fields.ts'
import { parseUserName } from './uid.ts'

export interface ListedProcess {
  pid: number
  parentPid: number | null
  uid: number | null
  rssKb: number | null
  name: string
}

/** Reads the table that toybox's or toolbox's `ps` prints, by its heading. The name must be the last column. */
export function parsePs(text: string): ListedProcess[] {
  const [headingLine = '', ...lines] = text.split('\n')
  const heading = headingLine.trim().split(/\s+/)
  const nameOffset = headingLine.trimEnd().lastIndexOf(' ') + 1
  // Android 7's toolbox prints a state before the name and gives it no heading.
  const nameColumn = heading.length - (heading.includes('PC') ? 0 : 1)
  const column = (name: string): number => heading.indexOf(name)
  const columns = [column('PID'), column('PPID'), column('RSS')]
  const userColumn = column(heading.includes('UID') ? 'UID' : 'USER')
  return lines.flatMap((line) => {
    const cells = line.trim().split(/\s+/)
    const [pid = null, parentPid = null, rssKb = null] = columns.map((index) => countOf(cells[index]))
    // A row with a blank cell has its name under the heading all the same.
    const name = cells.length > nameColumn ? cells.slice(nameColumn).join(' ') : line.slice(nameOffset).trim()
    if (pid === null || name === '') return []
    return [{ pid, parentPid, uid: parseUserName(cells[userColumn] ?? ''), rssKb, name }]
  })
}

/** An app's process keeps its parent's name, then a placeholder, until it binds to the app (ActivityThread.java). */
export function isStartingApp({ name, parentPid }: ListedProcess): boolean {
  return name === '<pre-initialized>' || /^usap(32|64)$/.test(name) || (/^zygote(64)?$/.test(name) && parentPid !== 1)
}
