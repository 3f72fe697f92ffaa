import { t } from 'i18next'
import { useRef, useState } from 'react'
import { showFailure } from '../../shared/failures/failure-notice.tsx'
import { stampedName } from '../../ui/content/format.ts'
import { saveFile } from '../../ui/save-file.ts'
import { exportChunks } from './export-chunks.ts'
import type { ExportRequest } from './log-calls.ts'
import type { LogPage } from './use-log-page.ts'

/** The browser holds all of an export until it is saved. */
const MAX_EXPORT_BYTES = 1024 ** 3
/** More rows than these would not fit, which is then said at once. */
const MAX_EXPORT_ROWS = 10_000_000

export interface Export {
  /** From 0 to 1, or null while none runs. */
  progress: number | null
  start(request: ExportRequest, page: LogPage): void
  cancel(): void
}

/** The file is saved only once it is whole. */
export function useExport(name: string): Export {
  const [progress, setProgress] = useState<number | null>(null)
  const running = useRef<AbortController>(null)
  const run = async (request: ExportRequest, page: LogPage): Promise<void> => {
    const controller = new AbortController()
    running.current = controller
    const { signal } = controller
    setProgress(0)
    try {
      if (page.total > MAX_EXPORT_ROWS) throw new Error(t('logs.exportTooLarge'))
      const parts: Blob[] = []
      let bytes = 0
      for await (const chunk of exportChunks(request, page, signal)) {
        const part = new Blob([chunk.text])
        bytes += part.size
        if (bytes > MAX_EXPORT_BYTES) throw new Error(t('logs.exportTooLarge'))
        parts.push(part)
        setProgress(chunk.progress)
      }
      signal.throwIfAborted()
      saveFile(new Blob(parts), `${stampedName(`logcat-${name}`)}.${request.format === 'jsonl' ? 'jsonl' : 'txt'}`)
    } catch (error) {
      if (!signal.aborted) showFailure(error)
    } finally {
      controller.abort()
      setProgress(null)
    }
  }
  return { progress, start: (request, page) => void run(request, page), cancel: () => running.current?.abort() }
}
