import { existsSync } from 'node:fs'
import { mkdir } from 'node:fs/promises'
import { dirname, resolve } from 'node:path'
import { checkDevice, deviceReportText, hostFileFailure } from '@droiddeck/core'
import writeFileAtomic from 'write-file-atomic'
import { configFrom, interruption, type SharedFlags, VERSION, withCore } from './runtime.ts'

interface DeviceFlags extends SharedFlags {
  serial?: string
  report?: string
  thaw?: boolean
}

async function writeReport(path: string, report: object): Promise<void> {
  try {
    // Windows refuses to make a drive's root, even though it is there.
    if (!existsSync(dirname(path))) await mkdir(dirname(path), { recursive: true })
    await writeFileAtomic(path, `${JSON.stringify(report, null, 2)}\n`)
  } catch (cause) {
    throw hostFileFailure(path, cause)
  }
}

/** The verdicts are printed before the report is written, so that a wrong path does not cost them. */
export async function doctorDevice(flags: DeviceFlags): Promise<void> {
  const config = await configFrom(flags)
  const signal = interruption()
  const report = await withCore(config, async ({ services }) => {
    const device = await services.devices.resolve(flags.serial, config.defaultSerial, signal)
    if (process.stderr.isTTY) console.error('Checking the device…')
    return checkDevice(device, { config, droiddeckVersion: VERSION, mayThaw: Boolean(flags.thaw) }, signal)
  })
  console.log(deviceReportText(report))
  const hasFailure = report.features.some(({ verdict }) => verdict === 'fails')
  if (flags.report !== undefined) {
    const path = resolve(flags.report)
    await writeReport(path, report)
    console.log(`The report is ${path}. It holds no log text, names or serials.`)
  } else if (hasFailure) {
    console.log('To help mend this, run it again with --report FILE, and attach that file to a bug report.')
  }
  if (hasFailure) process.exitCode = 1
}
