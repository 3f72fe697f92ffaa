// Saved reports. Each is a JSON file, and the store lists them and knows where each patrol stopped.
import { randomBytes } from 'node:crypto'
import { readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import writeFileAtomic from 'write-file-atomic'
import { z } from 'zod'
import type { Config } from '../../kernel/config.ts'
import { createPrivateFolder } from '../../kernel/data-folder.ts'
import { DroidDeckError, storageFailure } from '../../kernel/error.ts'
import type { Store } from '../../kernel/store/store.ts'
import type { Examination } from './examine.ts'
import { type HealthReport, type PatrolMark, REPORT_SECTIONS, type Verdict } from './report.ts'

/** For each device. Those that call for attention are all kept. */
const KEPT_OK_REPORTS = 1000
const LISTED = 200
/** A device that has never answered has no key, and goes by its serial. */
const OF_DEVICE = 'simulated = :simulated AND (deviceKey = :deviceKey OR (deviceKey IS NULL AND serial IS :serial))'

const savedReport = z.looseObject({ version: z.literal(1), findings: z.array(z.looseObject({ message: z.string() })) })

export interface DeviceName {
  deviceKey: number | null
  serial: string | null
  simulated: boolean
}

export interface ListedReport extends DeviceName, Pick<HealthReport, 'kind' | 'time' | 'package'> {
  id: number
  verdict: Verdict
  issues: number
  path: string
}

export type SavedReport = HealthReport & { id: number; savedTo: string }

const valuesOf = ({ deviceKey, serial, simulated }: DeviceName): Record<string, string | number | null> => ({
  deviceKey,
  serial,
  simulated: Number(simulated),
})

export class HealthService {
  readonly #config: Config
  readonly #store: Store

  constructor(config: Config, store: Store) {
    this.#config = config
    this.#store = store
  }

  lastMark(deviceKey: number, round: string): PatrolMark | null {
    const sql = 'SELECT mark FROM patrolMarks WHERE deviceKey = :deviceKey AND round = :round'
    const [row] = this.#store.all<{ mark: string }>(sql, { deviceKey, round })
    return row ? JSON.parse(row.mark) : null
  }

  /** The mark moves only once the report is on disk. */
  async save({ report, deviceKey, mark }: Examination): Promise<SavedReport> {
    const { kind, serial, time, verdict } = report
    const folder = kind === 'patrol' ? join(this.#config.reportDir, 'patrol') : this.#config.reportDir
    const device = (serial ?? 'no-device').replace(/[^\w-]/g, '_').slice(0, 80)
    const path = join(folder, `${time.replaceAll(':', '')}-${device}-${randomBytes(3).toString('hex')}.json`)
    await createPrivateFolder(folder)
    await writeFileAtomic(path, `${JSON.stringify(report, null, 2)}\n`, { mode: 0o600 }).catch((cause: unknown) => {
      throw storageFailure(`The verdict is ${verdict}, but the report cannot be saved in ${folder}`, cause)
    })
    const [store, own] = [this.#store, valuesOf({ ...report, deviceKey })]
    const { id, outdated } = store.transaction(() => {
      const values = {
        ...own,
        kind,
        name: report.package,
        time,
        verdict,
        isWhole: Number(REPORT_SECTIONS.every((name) => name in report)),
        issues: report.issues.length,
        path,
      }
      const id = store.run(
        'INSERT INTO reports VALUES (NULL, :kind, :deviceKey, :serial, :simulated, :name, :time, :verdict, :isWhole, :issues, :path)',
        values,
      )
      if (mark) {
        const next = { deviceKey, round: mark.round, mark: JSON.stringify(mark) }
        store.run('INSERT OR REPLACE INTO patrolMarks VALUES (:deviceKey, :round, :mark)', next)
      }
      const old = `SELECT id FROM reports WHERE ${OF_DEVICE} AND verdict = 'ok' ORDER BY id DESC LIMIT -1 OFFSET ${KEPT_OK_REPORTS}`
      return {
        id,
        outdated: store.all<{ path: string }>(`DELETE FROM reports WHERE id IN (${old}) RETURNING path`, own),
      }
    })
    await Promise.allSettled(outdated.map((row) => rm(row.path)))
    return { ...report, id, savedTo: path }
  }

  /** The newest first. */
  list(device: DeviceName, limit = LISTED): ListedReport[] {
    return this.#select(`${OF_DEVICE} ORDER BY id DESC LIMIT :limit`, { ...valuesOf(device), limit })
  }

  /** The last that speaks for the device. An `ok` for some sections says nothing of the rest. */
  standing(device: DeviceName): ListedReport | null {
    return (
      this.#select(`${OF_DEVICE} AND (isWhole OR verdict != 'ok') ORDER BY id DESC LIMIT 1`, valuesOf(device))[0] ??
      null
    )
  }

  /** Each device's last, also of those that are not connected. */
  latest(): ListedReport[] {
    const last = 'SELECT max(id) FROM reports GROUP BY deviceKey, iif(deviceKey IS NULL, serial, NULL), simulated'
    return this.#select(`id IN (${last}) ORDER BY id DESC LIMIT ${LISTED}`, {})
  }

  async read(id: number): Promise<SavedReport> {
    const [row] = this.#select('id = :id', { id })
    if (!row)
      throw new DroidDeckError('REPORT_NOT_FOUND', `There is no report ${id}. It may have made room for newer ones.`)
    try {
      const report = savedReport.parse(JSON.parse(await readFile(row.path, 'utf8')))
      return { ...(report as unknown as HealthReport), id, savedTo: row.path }
    } catch (cause) {
      throw storageFailure(`${row.path} cannot be read`, cause)
    }
  }

  #select(where: string, values: Record<string, string | number | null>): ListedReport[] {
    const rows = this.#store.exists ? this.#store.all<ListedReport>(`SELECT * FROM reports WHERE ${where}`, values) : []
    return rows.map((row) => ({ ...row, simulated: Boolean(row.simulated) }))
  }
}
