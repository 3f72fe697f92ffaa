import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises'
import { API } from '@droiddeck/android'
import { uidName } from '../logd/names.ts'
import { fail, lines, type Program, SHELL_UID, zoneOf } from './program.ts'

/** Android 7's is toolbox's (toolbox/ps.c). It has no options for columns, and takes any other argument for a name to look for. */
const toolboxPs: Program = (args, { device }) => {
  const rows = device.processes
    .filter(({ name }) => args.length === 0 || name === args.at(-1))
    .map((one) => {
      const cells = [uidName(one.uid).padEnd(9), ...[one.pid, 1, 1_500_000].map((cell) => String(cell).padEnd(5))]
      return `${cells.join(' ')} ${device.vitals.usageOf(one).load.rssKb} SyS_epoll_ 0000000000 S ${one.name}`
    })
  return lines(['USER      PID   PPID  VSIZE  RSS   WCHAN              PC  NAME', ...rows])
}

const ps: Program = (args, process) => {
  const { device } = process
  if (device.sdk < API.android8) return toolboxPs(args, process)
  const rows = [
    ['PID', 'PPID', 'UID', 'RSS', 'NAME'],
    ...device.processes.map((one) => [one.pid, 1, one.uid, device.vitals.usageOf(one).load.rssKb, one.name]),
  ]
  return lines(rows.map((cells) => cells.map((cell) => String(cell).padStart(5)).join(' ')))
}

export const TOYBOX_PROGRAMS: Record<string, Program> = {
  getprop: ([name], { device: { properties } }) =>
    lines(name ? [properties[name] ?? ''] : Object.entries(properties).map(([key, value]) => `[${key}]: [${value}]`)),
  date: ([format], { device }) => {
    const iso = zoneOf(device).formatIso(device.clock.now())
    return lines([
      format?.startsWith('+%s') ? `${(device.clock.now() / 1000).toFixed(3)},${iso.slice(-6).replace(':', '')}` : iso,
    ])
  },
  ps,
  kill: (args, { device }) => {
    const target = device.running.get(Math.abs(Number(args.at(-1)))) ?? fail(`${args.at(-1)}: No such process`)
    target.stop()
    return ''
  },
  yes: async (args, { signal, stdout }) => {
    for (;;) {
      await stdout(`${args.join(' ') || 'y'}\n`.repeat(500))
      await nextTurn(null, { signal })
    }
  },
  sleep: ([seconds], { signal }) => sleep(Math.min(Number(seconds) || 0, 86_400) * 1000, '', { signal }),
  echo: (args) => `${args.join(' ')}\n`,
  id: ([flag]) =>
    flag === '-u' ? `${SHELL_UID}\n` : `uid=${SHELL_UID}(shell) gid=${SHELL_UID}(shell) context=u:r:shell:s0\n`,
  whoami: () => 'shell\n',
  pwd: () => '/\n',
  clear: () => '\x1b[H\x1b[2J',
}
