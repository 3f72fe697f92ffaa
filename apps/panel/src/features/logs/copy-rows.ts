import { fenced } from '@droiddeck/android'
import { t } from 'i18next'
import type { Source } from '../../shared/source.ts'
import { exportChunks, rowText } from './export-chunks.ts'
import { isSelected, type Selection } from './list/selection.ts'
import type { LogPage } from './use-log-page.ts'

const MAX_COPY_CHARS = 20_000_000

/** The rows as threadtime text: from the page if it has them all. Only the backend knows how much of a time a file gave. */
export async function rowsAsText(source: Source, page: LogPage, selection: Selection): Promise<string> {
  const { view, rows } = page
  const ranges = [...selection.ranges]
  if (
    source.device &&
    ranges.every(([first, last]) => first >= (rows[0]?.seq ?? 0) && last <= (rows.at(-1)?.seq ?? 0))
  ) {
    return rows
      .filter(({ seq }) => isSelected(selection, seq))
      .map((row) => rowText(row, 'threadtime'))
      .join('')
  }
  const controller = new AbortController()
  let text = ''
  for await (const chunk of exportChunks(
    { view, format: 'threadtime', ranges, isCopy: true },
    page,
    controller.signal,
  )) {
    text += chunk.text
    if (text.length <= MAX_COPY_CHARS) continue
    controller.abort()
    throw new Error(t('logs.copyTooLarge'))
  }
  return text
}

/** For an agent, so in English, and with what it needs to look further. */
export async function rowsAsMarkdown(source: Source, page: LogPage, selection: Selection): Promise<string> {
  const name = source.name.replace(/[`\p{C}]/gu, '')
  const lines = fenced(await rowsAsText(source, page, selection))
  if (source.file) return `Log lines from the file \`${name}\`:\n\n${lines}`
  const where = `\`${name}\`${source.device.simulated ? ' (simulated)' : ''}`
  const cursor = `${page.logId}:${Math.max(0, (selection.ranges[0]?.[0] ?? 1) - 1)}`
  return `Log lines from the device ${where}, after the adb_logcat cursor \`${cursor}\`:\n\n${lines}`
}
