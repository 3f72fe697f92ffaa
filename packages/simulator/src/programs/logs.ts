import { parseLevel } from '@droiddeck/android'
import { runLogcat } from '../logd/logcat.ts'
import { Exit } from './exit.ts'
import { fail, optionValues, type Program, SHELL_UID, zoneOf } from './program.ts'

const STORY_TICK_MS = 50

const logcat: Program = async (args, { device, signal, stdout, stderr }) => {
  const { logd, logLink } = device
  await logLink.untilCommandsPass(signal)
  device.catchUp()
  const isReader = !args.some((arg) => ['-S', '-g', '-c'].includes(arg))
  const output = logLink.open(stdout, signal)
  const write = isReader ? output.write : (pieces: Buffer[]) => stdout(Buffer.concat(pieces))
  const ticker = setInterval(() => device.catchUp(), STORY_TICK_MS)
  try {
    const exit = await runLogcat(args, { logd, uid: SHELL_UID, zone: zoneOf(device), signal, write })
    await output.drained()
    if (exit.code === 0) return ''
    await stderr(exit.stderr)
    throw new Exit(exit.code)
  } finally {
    clearInterval(ticker)
  }
}

const log: Program = (args, { device, pid }) => {
  const [tag = 'log'] = optionValues(args, '-t')
  const level = parseLevel(optionValues(args, '-p')[0] ?? 'i') ?? fail('-p takes v, d, i, w, e or f')
  const message = args
    .filter((arg, index) => ![arg, args[index - 1]].some((flag) => flag === '-t' || flag === '-p'))
    .join(' ')
  device.catchUp()
  device.log({ time: device.clock.now(), pid, tid: pid, uid: SHELL_UID, buffer: 'main', level, tag, message })
  return ''
}

export const LOG_PROGRAMS = { logcat, log }
