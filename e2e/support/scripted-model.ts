import { once } from 'node:events'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'

interface ChatRequest {
  tools?: { function: { name: string; description: string; parameters: object } }[]
  messages: { role: string; content: unknown; tool_call_id?: string }[]
}

interface Turn {
  request: ChatRequest
  response: ServerResponse
}

function reply(response: ServerResponse, delta: object, reason: string): void {
  const chunks = [{ delta }, { delta: {}, finish_reason: reason }].map((choice) =>
    JSON.stringify({ choices: [{ index: 0, ...choice }] }),
  )
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  response.end([...chunks, '[DONE]'].map((data) => `data: ${data}\n\n`).join(''))
}

/** A model on loopback that says what the test tells it to. Each request waits until it is told. */
export class ScriptedModel {
  readonly #turns: Turn[] = []
  #lastCall = 0
  readonly #server = createServer(async (incoming, response) => {
    const request = (await json(incoming)) as ChatRequest
    // A request without tools asks for the conversation's title.
    if (!request.tools) return reply(response, { content: 'Test' }, 'stop')
    this.#turns.push({ request, response })
    this.#server.emit('turn')
  })

  static async start(): Promise<ScriptedModel> {
    const model = new ScriptedModel()
    await once(model.#server.listen(0, '127.0.0.1'), 'listening')
    return model
  }

  get url(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`
  }

  get waiting(): number {
    return this.#turns.length
  }

  /** The request that is waiting for an answer. */
  async request(): Promise<ChatRequest> {
    for (;;) {
      if (this.#turns[0]) return this.#turns[0].request
      await once(this.#server, 'turn')
    }
  }

  /** Calls tools in one step, and does not wait for their results. Text is sent as the arguments just as it is. */
  async send(...calls: [name: string, input: object | string][]): Promise<string[]> {
    const toolCalls = calls.map(([name, input], index) => ({
      index,
      id: `call-${++this.#lastCall}`,
      type: 'function',
      function: { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
    }))
    await this.#answer({ tool_calls: toolCalls }, 'tool_calls')
    return toolCalls.map(({ id }) => id)
  }

  /** What the model is told in answer to each call. */
  async callAll(...calls: [name: string, input: object | string][]): Promise<unknown[]> {
    const ids = await this.send(...calls)
    const { messages } = await this.request()
    return ids.map((id) => messages.find((message) => message.tool_call_id === id)?.content)
  }

  async call(name: string, input: object | string = {}): Promise<unknown> {
    return (await this.callAll([name, input]))[0]
  }

  /** Ends the turn. */
  say(content: string): Promise<void> {
    return this.#answer({ content }, 'stop')
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const closed = once(this.#server.close(), 'close')
    this.#server.closeAllConnections()
    await closed
  }

  async #answer(delta: object, reason: string): Promise<void> {
    await this.request()
    for (const { response } of this.#turns.splice(0, 1)) reply(response, delta, reason)
  }
}
