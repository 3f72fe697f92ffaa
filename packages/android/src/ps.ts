import { parseUserName } from './uid.ts'

export interface ListedProcess {
  pid: number
  parentPid: number | null
  uid: number | null
  name: string
}

/** Reads the table that toybox's or toolbox's `ps` prints, by its heading. The name must be the last column. */
export function parsePs(text: string): ListedProcess[] {
  const [heading = [], ...rows] = text.split('\n').map((line) => line.trim().split(/\s+/))
  // Android 7's toolbox prints a state before the name and gives it no heading.
  const nameColumn = heading.length - (heading.includes('PC') ? 0 : 1)
  const userColumn = heading.includes('UID') ? heading.indexOf('UID') : heading.indexOf('USER')
  return rows.flatMap((cells) => {
    const pid = Number(cells[heading.indexOf('PID')])
    if (!Number.isInteger(pid) || cells.length < heading.length) return []
    const parent = cells[heading.indexOf('PPID')]
    const name = cells.slice(Math.min(nameColumn, cells.length - 1)).join(' ')
    return [{ pid, parentPid: parent ? Number(parent) : null, uid: parseUserName(cells[userColumn] ?? ''), name }]
  })
}

/** An app's process keeps its parent's name, then a placeholder, until it binds to the app (ActivityThread.java). */
export function isStartingApp({ name, parentPid }: ListedProcess): boolean {
  return name === '<pre-initialized>' || /^usap(32|64)$/.test(name) || (/^zygote(64)?$/.test(name) && parentPid !== 1)
}
