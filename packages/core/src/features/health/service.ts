// Saved reports. Each is a JSON file, and the store lists them and knows where each patrol stopped.
import { rm } from 'node:fs/promises'
import { DroidDeckError } from '../../kernel/error.ts'
import type { Store } from '../../kernel/store/store.ts'
import type { Config } from '../../settings/settings.ts'
import type { Examination } from './examination.ts'
import { saveMark } from './marks.ts'
import { messages } from './messages.ts'
import { archiveReport, readReport, writeReport } from './report/files.ts'
import { type HealthReport, REPORT_SECTIONS, type SavedReport, type Verdict } from './report/report.ts'
import { messagesOf, restoreMessages } from './report/stored-messages.ts'

/** So many are kept for each device and verdict. Older ones that call for attention are archived, and the rest deleted. */
const KEPT_REPORTS = 1000
const LISTED = 200
/** A device that has never answered has no key, and goes by its serial. A key is found in the index alone. */
const IDS_OF_DEVICE = `SELECT id FROM reports WHERE deviceKey = :deviceKey
  UNION ALL SELECT id FROM reports WHERE deviceKey IS NULL AND serial IS :serial AND simulated = :simulated`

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

  /** The mark moves only once the report is on disk. */
  async save({ report, deviceKey, mark }: Examination): Promise<SavedReport> {
    const { kind, time, verdict } = report
    const path = await writeReport(this.#config.reportDir, report)
    const store = this.#store
    const device = valuesOf({ ...report, deviceKey })
    const { id, outdated } = store.transaction(() => {
      const values = {
        ...device,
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
      store.run('INSERT INTO reportMessages VALUES (:id, :messages)', { id, messages: messagesOf(report) })
      if (mark && deviceKey !== null) saveMark(store, deviceKey, mark.owner, { mark: mark.value, reportId: id })
      const old = `SELECT id FROM reports WHERE id IN (${IDS_OF_DEVICE}) AND verdict = :verdict ORDER BY id DESC LIMIT -1 OFFSET ${KEPT_REPORTS}`
      return {
        id,
        outdated: store.all<{ path: string }>(`DELETE FROM reports WHERE id IN (${old}) RETURNING path`, {
          ...device,
          verdict,
        }),
      }
    })
    // A file that cannot be archived or deleted stays where it is, and this report is saved all the same.
    for (const row of outdated) await (verdict === 'ok' ? rm : archiveReport)(row.path).catch(() => undefined)
    return { ...report, id, savedTo: path }
  }

  /** A device's reports, the newest first. */
  list(device: DeviceName, limit = LISTED): ListedReport[] {
    return this.#select(`id IN (${IDS_OF_DEVICE} ORDER BY id DESC LIMIT :limit) ORDER BY id DESC`, {
      ...valuesOf(device),
      limit,
    })
  }

  listed(ids: readonly number[]): ListedReport[] {
    return this.#select('id IN (SELECT value FROM json_each(:ids))', { ids: JSON.stringify(ids) })
  }

  /** The last report that speaks for the device. An `ok` for some sections says nothing of the rest. */
  standing(device: DeviceName): ListedReport | null {
    const where = `id IN (${IDS_OF_DEVICE}) AND (isWhole OR verdict != 'ok') ORDER BY id DESC LIMIT 1`
    return this.#select(where, valuesOf(device))[0] ?? null
  }

  /** Each device's last report, also for devices that are not connected. */
  latest(): ListedReport[] {
    // The inner grouping is the index's own, and leaves a few rows of a bench's hundred thousand.
    const last = `SELECT max(id) FROM reports WHERE id IN (SELECT max(id) FROM reports GROUP BY deviceKey, serial)
      GROUP BY deviceKey, iif(deviceKey IS NULL, serial, NULL), simulated`
    return this.#select(`id IN (${last}) ORDER BY id DESC LIMIT ${LISTED}`, {})
  }

  async read(id: number): Promise<SavedReport> {
    const [row] = this.#select('id = :id', { id })
    if (!row) throw new DroidDeckError('REPORT_NOT_FOUND', messages.noSuchReport({ id }))
    const report = await readReport(row.path)
    // A report that 0.3.0 saved has no stored messages, and shows its English.
    const [stored] = this.#store.all<{ messages: string }>('SELECT messages FROM reportMessages WHERE report = :id', {
      id,
    })
    if (stored) restoreMessages(report, stored.messages)
    return { ...report, id, savedTo: row.path }
  }

  #select(where: string, values: Record<string, string | number | null>): ListedReport[] {
    const rows = this.#store.exists ? this.#store.all<ListedReport>(`SELECT * FROM reports WHERE ${where}`, values) : []
    return rows.map((row) => ({ ...row, simulated: Boolean(row.simulated) }))
  }
}
