import { randomUUID } from 'node:crypto'
import { rm, stat, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { adbRelease, findAdb } from '@droiddeck/adb'
import { showControls } from '@droiddeck/android'
import { appRouter, type Config, type Context, createPrivateFolder, toDroidDeckError } from '@droiddeck/core'
import { configFrom, interruption, type SharedFlags, withCore } from './runtime.ts'

/** `fail` is for what keeps DroidDeck from working with real devices, and makes the exit code 1. */
interface Finding {
  verdict: 'ok' | 'warn' | 'fail'
  subject: string
  detail: string
}

const FIRST_RELEASE_THAT_PAIRS = 30

async function checkAdb({ adbPath }: Config, isNeeded: boolean): Promise<Finding> {
  try {
    const adb = await findAdb(adbPath, process.env)
    const release = await adbRelease(adb, AbortSignal.timeout(5000))
    const isOld = release !== null && Number.parseInt(release, 10) < FIRST_RELEASE_THAT_PAIRS
    const advice = isOld ? '. It cannot pair with wireless devices: install newer platform-tools.' : ''
    return {
      verdict: isOld ? 'warn' : 'ok',
      subject: 'adb',
      detail: `${release ?? 'unknown version'} at ${adb}${advice}`,
    }
  } catch (error) {
    return { verdict: isNeeded ? 'fail' : 'warn', subject: 'adb', detail: toDroidDeckError(error).message }
  }
}

async function checkDevices({ services: { devices, config } }: Context, signal: AbortSignal): Promise<Finding[]> {
  await devices.changes.until(() => devices.isSettled, signal)
  const overview = devices.overview()
  const servers = overview.servers.filter(({ simulated }) => !simulated)
  const listed = overview.devices.filter(({ simulated }) => config.demo || !simulated)
  const noDevice = 'None. Plug one in with USB debugging on, or try the demo device: droiddeck --demo'
  return [
    await checkAdb(config, servers[0]?.state !== 'up' && !config.demo),
    ...servers.map(({ address, problem }): Finding => {
      const reason =
        problem?.code === 'ADB_NOT_FOUND' ? `None at ${address}, and no adb to start one.` : problem?.message
      return {
        verdict: !problem ? 'ok' : config.demo ? 'warn' : 'fail',
        subject: 'adb server',
        detail: String(reason ?? address),
      }
    }),
    ...listed.map(({ serial, state, model, androidVersion, advice }): Finding => {
      const detail = advice ? `${serial} is ${state}. ${advice}` : `${serial}: ${model}, Android ${androidVersion}`
      return { verdict: advice ? 'warn' : 'ok', subject: 'Device', detail }
    }),
    ...(listed.length === 0 ? [{ verdict: 'warn', subject: 'Device', detail: noDevice } as const] : []),
  ]
}

/** Only a warning, since everything else works without it. */
async function checkFrida(context: Context, signal: AbortSignal): Promise<Finding[]> {
  const { frida } = context.services
  try {
    const { version } = await frida.link.worker(signal)
    const { devices } = await appRouter.createCaller(context, { signal }).frida.listDevices({})
    return [
      { verdict: 'ok', subject: 'Frida', detail: `${version}, on ${frida.config.backend}` },
      ...devices.map(
        ({ alias, diagnosis }): Finding => ({
          verdict: diagnosis ? 'warn' : 'ok',
          subject: 'Frida device',
          detail: `${alias}: ${diagnosis ?? 'ready'}`,
        }),
      ),
    ]
  } catch (error) {
    return toDroidDeckError(error)
      .message.split('\n')
      .map((detail, index) => ({ verdict: 'warn', subject: index === 0 ? 'Frida' : '', detail }))
  }
}

async function checkDataFolder({ dataDir }: Config): Promise<Finding> {
  const subject = 'Data folder'
  try {
    await createPrivateFolder(dataDir)
    const probe = join(dataDir, `.write-check-${randomUUID()}`)
    await writeFile(probe, 'x').finally(() => rm(probe, { force: true }))
    const isOpen = process.platform !== 'win32' && ((await stat(dataDir)).mode & 0o077) !== 0
    const advice = isOpen ? ' can be entered by other users. Run chmod 700 on it.' : ''
    return { verdict: isOpen ? 'warn' : 'ok', subject, detail: dataDir + advice }
  } catch (error) {
    return { verdict: 'fail', subject, detail: `${toDroidDeckError(error).message}. Choose another with --data-dir.` }
  }
}

export async function doctor(flags: SharedFlags): Promise<void> {
  const config = await configFrom(flags)
  const signal = interruption()
  const findings: Finding[] = [
    // bin/droiddeck.js has refused an older one by now.
    { verdict: 'ok', subject: 'Node', detail: process.versions.node },
    ...(await withCore(config, async (context) => [
      ...(await checkDevices(context, signal)),
      ...(await checkFrida(context, signal)),
    ])),
    await checkDataFolder(config),
  ]
  for (const { verdict, subject, detail } of findings)
    console.log(`${verdict.padEnd(5)} ${subject.padEnd(12)} ${showControls(detail)}`)
  if (findings.some(({ verdict }) => verdict === 'fail')) process.exitCode = 1
}
