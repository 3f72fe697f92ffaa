import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js'
import type { CallToolResult, ClientCapabilities } from '@modelcontextprotocol/sdk/types.js'
import type { DroidDeck } from './droiddeck.ts'

/** The official MCP client, with `droiddeck mcp` as its server. */
export class McpAgent {
  readonly client: Client
  stderr = ''
  /** Such as a line on stdout that is not protocol. */
  readonly #errors: Error[] = []

  constructor(capabilities: ClientCapabilities = {}) {
    this.client = new Client({ name: 'Test Client', version: '1' }, { capabilities })
    this.client.onerror = (error) => this.#errors.push(error)
  }

  async connect(deck: DroidDeck, ...flags: string[]): Promise<this> {
    const transport = new StdioClientTransport({
      command: process.execPath,
      args: [deck.bin, '--data-dir', deck.dataDir, '--config', deck.configFile, 'mcp', '--port', '0', ...flags],
      env: deck.env as Record<string, string>,
      cwd: deck.home,
      stderr: 'pipe',
    })
    transport.stderr?.on('data', (data) => {
      this.stderr += data
    })
    await this.client.connect(transport)
    return this
  }

  /** What the model reads. */
  async call(name: string, input: Record<string, unknown> = {}, options: RequestOptions = {}): Promise<string> {
    const { content, isError } = (await this.client.callTool(
      { name, arguments: input },
      undefined,
      options,
    )) as CallToolResult
    return `${isError ? 'Error: ' : ''}${content[0]?.type === 'text' ? content[0].text : ''}`
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.client.close()
    if (this.#errors[0]) throw this.#errors[0]
  }
}
