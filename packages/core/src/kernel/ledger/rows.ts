// An operation as the store has it: each text in English, which can be searched, and beside it the message's id.
import { decodeMessages, encodeMessages, mapStrings, type Text } from '@droiddeck/messages'
import { redactEarlierSummary } from '../../migrations/earlier-summaries.ts'
import { clip } from '../text-form.ts'
import type { Operation } from './operation.ts'

const MAX_TEXT_CHARS = 4000

export const COLUMNS = `id, time, startedAt, caller, callerKind, tool, action, params, effect, serial, simulated, package, summary,
  approval, outcome, code, message, durationMs, build, callerId, redactedSummary, callerWording, summaryWording, messageWording`

export interface Row extends Omit<Operation, 'params' | 'simulated'> {
  params: string | null
  simulated: number
  callerId: string
  redactedSummary: string | null
  callerWording: string | null
  summaryWording: string | null
  messageWording: string | null
}

export function encodeText(text: Text): string {
  return JSON.stringify(encodeMessages(mapStrings(text, (part) => clip(part, MAX_TEXT_CHARS))))
}

function decodeText(json: string | null): Text | null {
  return json === null ? null : decodeMessages<Text>(JSON.parse(json))
}

/** The values of a text's two columns. */
export function textColumns(text: Text | null): { english: string | null; wording: string | null } {
  if (text === null) return { english: null, wording: null }
  return { english: clip(String(text), MAX_TEXT_CHARS), wording: typeof text === 'string' ? null : encodeText(text) }
}

function withSummary<Given extends Operation>(operation: Given, redactedSummary: Text | null): Given {
  if (redactedSummary === null) return operation
  // An error's message may quote the input, and so may a person's reason for a denial. The code says what went wrong.
  return { ...operation, summary: redactedSummary, message: operation.code === null ? operation.message : null }
}

/** For a copy that is kept elsewhere, as in a crash's story. Only those of 0.3.0 and before were stored unredacted. */
export function redactCopy<Given extends Operation>(copy: Given): Given {
  return copy.params ? copy : withSummary(copy, redactEarlierSummary(copy.tool, String(copy.summary), copy.package))
}

export function operationOf(row: Row, maySeeInput: boolean): Operation {
  const { callerId: _callerId, redactedSummary, callerWording, summaryWording, messageWording, ...stored } = row
  const operation: Operation = {
    ...stored,
    caller: decodeText(callerWording) ?? stored.caller,
    params: stored.params === null ? null : JSON.parse(stored.params),
    simulated: Boolean(stored.simulated),
    summary: decodeText(summaryWording) ?? stored.summary,
    message: decodeText(messageWording) ?? stored.message,
  }
  if (maySeeInput) return operation
  return operation.params ? withSummary(operation, decodeText(redactedSummary)) : redactCopy(operation)
}
