// Reports on disk: a JSON file each, until they are old.
import { randomBytes } from 'node:crypto'
import { readFile, rename } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import writeFileAtomic from 'write-file-atomic'
import { z } from 'zod'
import { createPrivateFolder } from '../../../kernel/data-folder.ts'
import { storageFailure } from '../../../kernel/error.ts'
import { messages } from '../messages.ts'
import type { HealthReport } from './report.ts'

const savedReport = z.looseObject({ version: z.literal(1), findings: z.array(z.looseObject({ message: z.string() })) })

/** A serial is a device's own text, such as 127.0.0.1:5555. It never starts a name, where Windows would know `con`. */
const inFileName = (serial: string | null): string => (serial ?? 'no-device').replace(/[^\w-]/g, '_').slice(0, 80)

/** Gives the file's path. */
export async function writeReport(reportDir: string, report: HealthReport): Promise<string> {
  const { kind, serial, time, verdict } = report
  const folder = kind === 'patrol' ? join(reportDir, 'patrol') : reportDir
  const path = join(folder, `${time.replaceAll(':', '')}-${inFileName(serial)}-${randomBytes(3).toString('hex')}.json`)
  await createPrivateFolder(folder)
  await writeFileAtomic(path, `${JSON.stringify(report, null, 2)}\n`, { mode: 0o600 }).catch((cause: unknown) => {
    throw storageFailure(messages.cannotSave({ verdict, folder }), cause)
  })
  return path
}

export async function readReport(path: string): Promise<HealthReport> {
  try {
    return savedReport.parse(JSON.parse(await readFile(path, 'utf8'))) as unknown as HealthReport
  } catch (cause) {
    throw storageFailure(messages.cannotRead({ path }), cause)
  }
}

/** Moves a report into the folder of its month. A rename needs no room on a full disk, and cannot be left half done. */
export async function archiveReport(path: string): Promise<void> {
  const name = basename(path)
  const folder = join(dirname(path), 'older', name.slice(0, 'YYYY-MM'.length))
  await createPrivateFolder(folder)
  await rename(path, join(folder, name))
}
