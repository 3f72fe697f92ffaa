import { once } from 'node:events'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { MessageChannel } from 'node:worker_threads'
import { describe, expect, onTestFinished, test } from 'vitest'
import { temporaryFolder } from '../../../test/core.ts'
import { DroidDeckError } from '../error.ts'
import { connectPrivately, listenPrivately, privateSocketPath } from '../local-socket/private-socket.ts'
import { messages } from '../messages.ts'
import { portChannel, socketChannel } from './channel.ts'
import { Rpc } from './rpc.ts'

const never = new AbortController().signal

async function ports() {
  const { port1, port2 } = new MessageChannel()
  return [portChannel(port1), portChannel(port2)]
}

async function sockets() {
  const path = privateSocketPath(join(temporaryFolder(), 'data'), '', 'test')
  const { promise: accepted, resolve } = Promise.withResolvers()
  onTestFinished(await listenPrivately(path, resolve))
  return [socketChannel(await connectPrivately(path)), socketChannel(await accepted)]
}

describe.each([ports, sockets])('over %o', (channels) => {
  async function connect(api) {
    const [near, far] = await channels()
    const closedError = () => new Error('closed')
    const server = new Rpc(far, api, closedError)
    const client = new Rpc(near, {}, closedError)
    onTestFinished(() => client.close())
    return { client, server }
  }

  test('messages, typed arrays and a text of megabytes arrive as they were sent', async () => {
    const { client } = await connect({ echo: (value) => value })
    const value = { wording: messages.cancelled(), counts: new Uint32Array([1, 2]), text: '界'.repeat(3_000_000) }
    const [large, small] = await Promise.all([client.call('echo', value), client.call('echo', 1)])
    expect(large).toStrictEqual(value)
    expect(small).toBe(1)
  })

  test('an error keeps its code, its message id and its span', async () => {
    const details = { span: { start: 1, end: 3 } }
    const { client } = await connect({
      fail: () => Promise.reject(new DroidDeckError('ARGS_INVALID', messages.cancelled(), details)),
    })
    await expect(client.call('fail')).rejects.toMatchObject({
      code: 'ARGS_INVALID',
      wording: messages.cancelled(),
      ...details,
    })
  })

  test("the first signal ends the call with the caller's own reason, and stops the work", async () => {
    const { promise: started, resolve } = Promise.withResolvers()
    const { client } = await connect({ work: (signal) => new Promise(() => resolve(signal)) })
    const controller = new AbortController()
    const call = client.call('work', controller.signal)
    const signal = await started
    const reason = new DroidDeckError('TIMEOUT', messages.cancelled())
    controller.abort(reason)
    await expect(call).rejects.toBe(reason)
    await expect.poll(() => signal.reason?.code).toBe('TIMEOUT')
  })

  test('a second signal is passed on, and the call still answers', async () => {
    const wait = async (_, timeUp) => (timeUp.aborted ? 'at once' : once(timeUp, 'abort').then(() => 'later'))
    const { client } = await connect({ wait })
    expect(await client.call('wait', never, AbortSignal.abort())).toBe('at once')
    expect(await client.call('wait', never, AbortSignal.timeout(100))).toBe('later')
  })

  test('a stream makes nothing that has not been asked for, and is cleaned up when its reader leaves', async () => {
    const state = { made: 0, isClosed: false }
    const { client } = await connect({
      async *count() {
        try {
          for (;;) yield ++state.made
        } finally {
          state.isClosed = true
        }
      },
    })
    for await (const number of client.stream('count')) {
      await sleep(20)
      expect(state.made).toBe(number)
      if (number === 3) break
    }
    await expect.poll(() => state.isClosed).toBe(true)
  })

  test('when the other end goes, calls fail and its work is aborted', async () => {
    const { promise: started, resolve } = Promise.withResolvers()
    const { client, server } = await connect({ work: (signal) => new Promise(() => resolve(signal)) })
    const call = client.call('work', never)
    const signal = await started
    server.close()
    await expect(call).rejects.toThrow('closed')
    await expect(client.call('work', never)).rejects.toThrow('closed')
    expect(signal.aborted).toBe(true)
  })
})
