import type { IncomingMessage } from 'node:http'
import { encodeMessages, type Message } from '@droiddeck/messages'

/** The header, or the WebSocket's subprotocol, by which the panel asks for messages as data. */
const MESSAGE_IDS = 'droiddeck-message-ids'

export function wantsMessageIds({ headers }: IncomingMessage): boolean {
  return MESSAGE_IDS in headers || Boolean(headers['sec-websocket-protocol']?.includes(MESSAGE_IDS))
}

/** The JSON of a failure on a route other than tRPC's. Only the panel gets `wording`. */
export function errorBody(request: IncomingMessage, { code, wording }: { code: string; wording: Message }): object {
  const forPanel = wantsMessageIds(request) ? { wording: encodeMessages(wording) } : {}
  return { error: { code, message: wording.english, ...forPanel } }
}
