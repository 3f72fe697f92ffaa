// Tools take paths on the backend's machine, so a browser's files pass through a folder there.
import { decodeMessages, type Text, WordedError } from '@droiddeck/messages'
import { t } from 'i18next'
import type { PickedFile } from '../ui/controls/picked-files.ts'
import { showWhile } from './browser-work.ts'
import { client, headers } from './client.ts'

export interface Stage {
  id: string
  folder: string
}

const urlOf = ({ id }: Stage, name: string): URL =>
  new URL(`staged/${id}?${new URLSearchParams({ name })}`, document.baseURI)

function refusal(status: number, body: string): Error {
  if (!body.startsWith('{')) return new Error(t('connection.noAnswer', { detail: `HTTP ${status}` }))
  const { error } = decodeMessages<{ error: { message: string; wording?: Text } }>(JSON.parse(body))
  return new WordedError(error.wording ?? error.message)
}

export async function withStage<Result>(use: (stage: Stage) => Promise<Result>): Promise<Result> {
  const { promise, resolve, reject } = Promise.withResolvers<Stage>()
  const subscription = client.files.stage.subscribe(undefined, { onData: resolve, onError: reject })
  // Leaving the page would cancel the transfer.
  const warn = (event: Event): void => event.preventDefault()
  addEventListener('beforeunload', warn)
  return promise.then(use).finally(() => {
    removeEventListener('beforeunload', warn)
    subscription.unsubscribe()
  })
}

/** fetch cannot tell how far an upload has come. */
function put(url: URL, file: File | null, signal: AbortSignal, report: (done: number) => void): Promise<void> {
  signal.throwIfAborted()
  const request = new XMLHttpRequest()
  const abort = (): void => request.abort()
  signal.addEventListener('abort', abort)
  return new Promise<void>((resolve, reject) => {
    request.open('PUT', url)
    for (const [name, value] of Object.entries(headers())) request.setRequestHeader(name, value)
    request.upload.onprogress = ({ loaded }) => report(loaded)
    request.onload = () => (request.status === 204 ? resolve() : reject(refusal(request.status, request.responseText)))
    request.onerror = () => reject(new Error(t('staging.uploadFailed', { name: file?.name ?? '' })))
    request.onabort = () => reject(signal.reason)
    request.send(file)
  }).finally(() => signal.removeEventListener('abort', abort))
}

export function upload(stage: Stage, files: readonly PickedFile[]): Promise<void> {
  const total = files.reduce((sum, { file }) => sum + (file?.size ?? 0), 0)
  return showWhile(
    t('staging.uploading', { name: files[0]?.name ?? '', count: files.length }),
    total,
    async (signal, report) => {
      let before = 0
      for (const { name, file } of files) {
        await put(urlOf(stage, name), file, signal, (done) => report(before + done))
        before += file?.size ?? 0
      }
    },
  )
}

/** A folder comes as a zip. */
export function download(stage: Stage, name: string, shownAs: string, bytes: number): Promise<Blob> {
  return showWhile(t('staging.downloading', { name: shownAs }), bytes, async (signal, report) => {
    const response = await fetch(urlOf(stage, name), { headers: headers(), signal })
    if (!response.ok) throw refusal(response.status, await response.text())
    let done = 0
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, next) {
        done += chunk.length
        report(Math.min(done, bytes))
        next.enqueue(chunk)
      },
    })
    return new Response(response.body?.pipeThrough(counter)).blob()
  })
}
