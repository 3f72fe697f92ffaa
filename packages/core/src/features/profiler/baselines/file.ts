// baselines.json, in dsh-adb's format. What this release does not know of an entry is kept as it is.

import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import { z } from 'zod'
import { JsonFile } from '../../../kernel/data-folder.ts'
import { DroidDeckError } from '../../../kernel/error.ts'
import type { Device } from '../../devices/index.ts'
import type { Snapshot } from '../snapshot.ts'
import { messages } from './messages.ts'

/** dsh-adb's word for "whichever device there was". */
export const ANY_DEVICE = 'default'

const baselineSchema = z.looseObject({
  id: z.string(),
  label: z.string(),
  createdAt: z.string(),
  device: z.string(),
  package: z.string(),
  tags: z.array(z.string()).optional(),
  snapshot: z.looseObject({}),
})
const fileSchema = z.looseObject({ version: z.literal(1), baselines: z.array(baselineSchema) })

export interface Baseline {
  id: string
  label: string
  createdAt: string
  /** A serial, or "default". */
  device: string
  package: string
  tags?: string[] | undefined
  snapshot: Record<string, unknown>
}

/** A value in a stored snapshot, such as `meminfo.totalPssKb`. */
export function valueAt(snapshot: unknown, path: string): unknown {
  return path.split('.').reduce((value, key) => Object(value)[key], snapshot)
}

export const isOfDemo = ({ snapshot }: Baseline): boolean => Boolean(valueAt(snapshot, 'device.simulated'))

export class Baselines {
  readonly #file: JsonFile<{ version: 1; baselines: Baseline[] }>

  constructor(folder: string) {
    this.#file = new JsonFile<{ version: 1; baselines: Baseline[] }>(join(folder, 'baselines.json'), fileSchema, {
      version: 1,
      baselines: [],
    })
  }

  /** The oldest first. */
  async list(name?: string): Promise<Baseline[]> {
    return (await this.#file.read()).baselines.filter((baseline) => (name ?? baseline.package) === baseline.package)
  }

  async get(id: string): Promise<Baseline> {
    const baseline = (await this.list()).find((one) => one.id === id)
    if (baseline) return baseline
    throw new DroidDeckError('BASELINE_NOT_FOUND', messages.notFound({ id }))
  }

  /** A serial may change with the Wi-Fi port, or pass to another device, and bench boards may share a hardware id. */
  async latestFor({ serial, hardwareId, simulated }: Device, name: string): Promise<Baseline | null> {
    const all = (await this.list(name))
      .filter((baseline) => isOfDemo(baseline) === simulated)
      .sort((a, b) => Number(a.createdAt > b.createdAt) - Number(a.createdAt < b.createdAt))
    const hardwareOf = ({ snapshot }: Baseline): unknown => valueAt(snapshot, 'device.hardwareId') ?? null
    return (
      all.findLast((one) => one.device === serial && (hardwareOf(one) ?? hardwareId) === hardwareId) ??
      all.findLast((one) => hardwareId !== null && hardwareOf(one) === hardwareId) ??
      all.findLast((one) => one.device === ANY_DEVICE) ??
      null
    )
  }

  async save(snapshot: Snapshot, label: string | undefined, tags: string[] | undefined): Promise<Baseline> {
    const createdAt = new Date().toISOString()
    const baseline = {
      id: `bl-${Date.now()}-${randomBytes(3).toString('hex')}`,
      label: label ?? snapshot.app.versionName ?? `baseline-${createdAt.slice(0, 10)}`,
      createdAt,
      device: snapshot.device.serial,
      package: snapshot.package,
      ...(tags?.length ? { tags } : {}),
      snapshot: { ...snapshot },
    }
    await this.#file.update((content) => ({ ...content, baselines: [...content.baselines, baseline] }))
    return baseline
  }

  async delete(id: string): Promise<void> {
    await this.#file.update((content) => ({ ...content, baselines: content.baselines.filter((one) => one.id !== id) }))
  }
}
