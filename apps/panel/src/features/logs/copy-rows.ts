import { fenced } from '@droiddeck/android'
import { t } from 'i18next'
import type { Source } from '../../shared/source.ts'
import { exportChunks, rowText } from './export-chunks.ts'
import { keyBeside } from './list/row-key.ts'
import { isSelected, type Selection } from './list/selection.ts'
import type { ViewEnd } from './log-calls.ts'
import type { LogPage } from './use-log-page.ts'

const MAX_COPY_CHARS = 20_000_000

/** The rows as threadtime text: from the page if it has them all. The backend writes a file's rows, and merged ones. */
export async function rowsAsText(
  source: Source,
  page: LogPage,
  selection: Selection,
  pause: ViewEnd | null,
): Promise<string> {
  const { view, rows } = page
  const ranges = [...selection.ranges]
  if (
    !source.file &&
    !page.devices &&
    ranges.every(([first, last]) => first >= (rows[0]?.key ?? 0) && last <= (rows.at(-1)?.key ?? 0))
  ) {
    return rows
      .filter(({ key }) => isSelected(selection, key))
      .map((row) => rowText(row, 'threadtime'))
      .join('')
  }
  const controller = new AbortController()
  let text = ''
  for await (const chunk of exportChunks(
    { view, format: 'threadtime', ranges, pause, isCopy: true },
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
export async function rowsAsMarkdown(
  source: Source,
  page: LogPage,
  selection: Selection,
  pause: ViewEnd | null,
): Promise<string> {
  const name = source.name.replace(/[`\p{C}]/gu, '')
  const lines = fenced(await rowsAsText(source, page, selection, pause))
  if (source.file) return `Log lines from the file \`${name}\`:\n\n${lines}`
  if (page.devices) return `Log lines from several devices, each after its serial:\n\n${lines}`
  const where = `\`${name}\`${source.device?.simulated ? ' (simulated)' : ''}`
  const cursor = `${page.logId}:${keyBeside(selection.ranges[0]?.[0] ?? 1, -1)}`
  return `Log lines from the device ${where}, after the adb_logcat cursor \`${cursor}\`:\n\n${lines}`
}
