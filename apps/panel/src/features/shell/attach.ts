import type { Terminal } from '@xterm/xterm'
import { t } from 'i18next'
import { client, sleep } from '../../backend/client.ts'
import { failureOf } from '../../backend/failure.ts'
import { showToast } from '../../ui/overlays/toast.tsx'

const MAX_PASTE_CHARS = 1024 * 1024
const RETRY_MS = 1000

/** Joins an xterm to a terminal in the backend, and gives the function that parts them. */
export function attach(xterm: Terminal, id: string, fit: () => void): () => void {
  let isAttached = true
  let isRestoring = false
  // A failure here also ends the reading below, or shows as the page's lost connection.
  const ignore = (): void => undefined
  // Another window may have given the terminal its own size, so the one in use says its size with every key.
  const size = (): { rows: number; columns: number } => ({
    rows: Math.min(xterm.rows, 500),
    columns: Math.min(xterm.cols, 1000),
  })
  const send = (data: string, encoding: 'utf8' | 'latin1'): void => {
    if (data.length > MAX_PASTE_CHARS) showToast(t('shell.pasteTooLarge'), 'error')
    else client.shell.write.mutate({ id, data, encoding, ...size() }).catch(ignore)
  }
  const sendSize = (): void => {
    if (!isRestoring) client.shell.resize.mutate({ id, ...size() }).catch(ignore)
  }
  xterm.textarea?.addEventListener('focus', sendSize)
  const listeners = [
    xterm.onData((data) => send(data, 'utf8')),
    xterm.onBinary((data) => send(data, 'latin1')),
    xterm.onResize(sendSize),
  ]

  // The next piece is asked for only when the last is drawn, which is what holds a flood back on the device.
  const read = async (): Promise<void> => {
    for (let offset: number | null = null; isAttached; ) {
      try {
        const update: Awaited<ReturnType<typeof client.shell.read.query>> = await client.shell.read.query({
          id,
          offset,
        })
        if (!isAttached) return
        if (update.reset) {
          isRestoring = true
          xterm.reset()
          xterm.resize(update.reset.columns, update.reset.rows)
        }
        await new Promise<void>((resolve) => xterm.write(update.data, resolve))
        if (update.reset) {
          fit()
          isRestoring = false
          sendSize()
        }
        offset = update.offset
        if (update.end) {
          xterm.options.disableStdin = true
          return
        }
      } catch (error) {
        if (failureOf(error).code === 'HANDLE_NOT_FOUND') return
        await sleep(RETRY_MS)
      }
    }
  }
  void read()

  return () => {
    isAttached = false
    for (const listener of listeners) listener.dispose()
  }
}
