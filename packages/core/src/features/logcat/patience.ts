import { DroidDeckError, toDroidDeckError } from '../../kernel/error.ts'
import type { Config } from '../../settings/settings.ts'
import type { LogStore, SourceId } from '../logs/index.ts'
import { messages } from './messages.ts'

const MAX_WAIT_MS = 5000

/** For a wait on one device among several. It throws TIMEOUT well before the call's deadline, so that the others answer. */
export async function patiently<Result>(
  { timeoutMs }: Pick<Config, 'timeoutMs'>,
  signal: AbortSignal,
  wait: (limited: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const limitMs = Math.min(MAX_WAIT_MS, timeoutMs / 4)
  const late = new AbortController()
  const giveUp = (): void => late.abort(new DroidDeckError('TIMEOUT', messages.late()))
  const timer = setTimeout(giveUp, limitMs)
  try {
    return await wait(AbortSignal.any([signal, late.signal]))
  } catch (error) {
    throw late.signal.aborted && !signal.aborted ? late.signal.reason : error
  } finally {
    clearTimeout(timer)
  }
}

/** As `patiently`, but a device whose backlog is coming in has until `maxMs`. */
export async function waitAmongSeveral(
  { config, logs: { store } }: { config: Config; logs: { store: LogStore } },
  source: SourceId,
  { completeness, maxMs }: { completeness: 'caught-up' | 'confirmed'; maxMs: number },
  signal: AbortSignal,
): Promise<void> {
  const giveUpAt = performance.now() + maxMs
  for (;;) {
    const { endSeq } = await store.status(source)
    try {
      await patiently(config, signal, (limited) => store.waitUntil(source, completeness, limited))
      return
    } catch (cause) {
      if (signal.aborted || toDroidDeckError(cause).code !== 'TIMEOUT' || performance.now() >= giveUpAt) throw cause
      const later = await store.status(source)
      if (later.state !== 'loading' || later.endSeq === endSeq) throw cause
    }
  }
}
