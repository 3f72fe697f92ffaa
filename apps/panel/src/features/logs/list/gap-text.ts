import { shortTime, showControls } from '@droiddeck/android'
import type { Row } from '@droiddeck/core'
import { t } from 'i18next'

type GapRow = Extract<Row, { kind: 'gap' }>

function spanOf({ from, to, time }: GapRow): string {
  const end = shortTime(to ?? time)
  return from === null ? t('logs.lost.until', { to: end }) : t('logs.lost.between', { from: shortTime(from), to: end })
}

/** Whose lines they were, or else of which buffers. */
function sourceOf({ pid, process, buffers }: GapRow): string {
  if (pid === null) return buffers?.join(', ') ?? ''
  return process === null ? `pid ${pid}` : t('logs.lost.process', { process: showControls(process), pid })
}

export function gapText(gap: GapRow): string {
  const { reason, count } = gap
  const span = spanOf(gap)
  const hasWriter = reason === 'dropped' || reason === 'pruned' || reason === 'identical'
  const isCounted = (reason === 'interrupted' || reason === 'paused' || reason === 'damaged') && count !== null
  if (!hasWriter && !isCounted) return t(`logs.marker.${reason}`, { span, count: count ?? 0 })
  const lines = t(gap.isCountExact ? 'logs.lost.lines' : 'logs.lost.aboutLines', { count: count ?? 0 })
  return t(`logs.lost.${reason}`, { lines, source: sourceOf(gap), span })
}
