import { useRef, useState } from 'react'
import { client, type Inputs } from '../../backend/client.ts'
import { stampedName } from '../../ui/format.ts'
import { saveFile } from '../../ui/save-file.ts'
import { showFailure } from '../../ui/toast.tsx'

type ExportRequest = Inputs['logs']['export']
export type ExportFormat = ExportRequest['format']

export interface Export {
  /** From 0 to 1, or null while none runs. */
  progress: number | null
  start(request: ExportRequest): void
  cancel(): void
}

/** The file is saved only once it is whole. */
export function useExport(serial: string): Export {
  const [progress, setProgress] = useState<number | null>(null)
  const running = useRef<AbortController>(null)
  const run = async (request: ExportRequest): Promise<void> => {
    running.current = new AbortController()
    const { signal } = running.current
    setProgress(0)
    try {
      const parts: Blob[] = []
      for await (const chunk of await client.logs.export.mutate(request, { signal })) {
        parts.push(new Blob([chunk.text]))
        setProgress(chunk.progress)
      }
      signal.throwIfAborted()
      saveFile(new Blob(parts), `${stampedName(`logcat-${serial}`)}.${request.format === 'jsonl' ? 'jsonl' : 'txt'}`)
    } catch (error) {
      if (!signal.aborted) showFailure(error)
    } finally {
      setProgress(null)
    }
  }
  return { progress, start: (request) => void run(request), cancel: () => running.current?.abort() }
}
