import { useRef, useState } from 'react'
import { showFailure } from '../../shared/failures/failure-notice.tsx'
import { stampedName } from '../../ui/content/format.ts'
import { saveFile } from '../../ui/save-file.ts'
import { type ExportRequest, exportChunks } from './export-chunks.ts'
import type { LogPage } from './use-log-page.ts'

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
    running.current = new AbortController()
    const { signal } = running.current
    setProgress(0)
    try {
      const parts: Blob[] = []
      for await (const chunk of exportChunks(request, page, signal)) {
        parts.push(new Blob([chunk.text]))
        setProgress(chunk.progress)
      }
      signal.throwIfAborted()
      saveFile(new Blob(parts), `${stampedName(`logcat-${name}`)}.${request.format === 'jsonl' ? 'jsonl' : 'txt'}`)
    } catch (error) {
      if (!signal.aborted) showFailure(error)
    } finally {
      setProgress(null)
    }
  }
  return { progress, start: (request, page) => void run(request, page), cancel: () => running.current?.abort() }
}
