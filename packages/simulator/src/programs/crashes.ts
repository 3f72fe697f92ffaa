// What Android records of crashes by itself, in the words of Android 14.
import { DROPBOX_RULE } from '@droiddeck/android'
import { lines, type Program, withVerbs, zoneOf } from './program.ts'

const dropbox: Program = (args, { device }) => {
  const isPrinted = args.includes('--print')
  const entries = device.records.dropbox.flatMap(({ time, tag, text }) => {
    const date = zoneOf(device).formatLocal(time).slice(0, 19)
    const heading = `${date} ${tag} (${text ? `text, ${text.length} bytes` : 'contents lost'})`
    if (!args.every((arg) => arg === '--print' || arg === tag || date.includes(arg))) return []
    return isPrinted ? [DROPBOX_RULE, heading, text, ''] : heading
  })
  return lines([`Drop box contents: ${device.records.dropbox.length} entries`, 'Max entries: 1000', '', ...entries])
}

const exitInfo: Program = (_, { device }) =>
  lines([
    'ACTIVITY MANAGER PROCESS EXIT INFO (dumpsys activity exit-info)',
    ...device.records.exits.flatMap(({ time, pid, process, reason, importance = 100 }, index) => [
      `  package: ${process.split(':')[0]}`,
      `        ApplicationExitInfo #${index}:`,
      `          timestamp=${zoneOf(device).formatLocal(time)} pid=${pid} user=0`,
      `          process=${process} reason=${reason} (SIMULATED) subreason=0 (UNKNOWN) status=0`,
      `          importance=${importance}`,
    ]),
  ])

export const CRASH_DUMPS = { dropbox, activity: withVerbs({ 'exit-info': exitInfo }) }
