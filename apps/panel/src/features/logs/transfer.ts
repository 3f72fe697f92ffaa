// Getting lines out: to the clipboard, and to a file.
import { t } from 'i18next'
import { useRef, useState } from 'react'
import { client, failureOf, type Inputs } from '../../backend/client.ts'
import { showToast } from '../../ui/toast.tsx'
import type { SeqRange } from './list/selection.ts'
import type { View } from './use-log-page.ts'

const MAX_COPY_CHARS = 20_000_000

export type ExportFormat = Inputs['logs']['export']['format']

/** Safari allows a write only during the click, so the text is handed over as a promise. */
export async function copyText(text: string | Promise<string>): Promise<void> {
  const blob = Promise.resolve(text).then((content) => new Blob([content], { type: 'text/plain' }))
  try {
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })])
    showToast(t('logs.copied'))
  } catch {
    // The browser's own error does not say whether it was the text that failed.
    const reason = await blob.then(
      () => t('logs.copyFailed'),
      (error: unknown) => failureOf(error).message,
    )
    showToast(reason, 'error')
  }
}

/** The rows as threadtime text. They come from the backend, since a selection may reach far beyond the screen. */
export async function rowsAsText(view: View, ranges: readonly SeqRange[]): Promise<string> {
  const controller = new AbortController()
  let text = ''
  for await (const chunk of await client.logs.export.mutate(
    { view, format: 'threadtime', ranges: [...ranges] },
    controller,
  )) {
    text += chunk.text
    if (text.length <= MAX_COPY_CHARS) continue
    controller.abort()
    throw new Error(t('logs.copyTooLarge'))
  }
  return text
}

function save(parts: Blob[], name: string): void {
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(new Blob(parts)),
    download: name,
  })
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000)
}

export interface Export {
  /** From 0 to 1, or null while none runs. */
  progress: number | null
  start(view: View, format: ExportFormat): void
  cancel(): void
}

/** The file is saved only once it is whole. */
export function useExport(serial: string): Export {
  const [progress, setProgress] = useState<number | null>(null)
  const running = useRef<AbortController>(null)
  const run = async (view: View, format: ExportFormat): Promise<void> => {
    running.current = new AbortController()
    const { signal } = running.current
    setProgress(0)
    try {
      const parts: Blob[] = []
      for await (const chunk of await client.logs.export.mutate({ view, format }, { signal })) {
        parts.push(new Blob([chunk.text]))
        setProgress(chunk.progress)
      }
      signal.throwIfAborted()
      const stamp = new Date().toLocaleString('sv').replaceAll(':', '').replace(' ', '-')
      save(
        parts,
        `logcat-${serial.replace(/[<>:"/\\|?*\p{Cc}]/gu, '_')}-${stamp}.${format === 'jsonl' ? 'jsonl' : 'txt'}`,
      )
    } catch (error) {
      if (!signal.aborted) showToast(failureOf(error).message, 'error')
    } finally {
      setProgress(null)
    }
  }
  return { progress, start: (view, format) => void run(view, format), cancel: () => running.current?.abort() }
}
