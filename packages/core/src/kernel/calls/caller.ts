import { hash } from 'node:crypto'
import type { Text } from '@droiddeck/messages'
import { messages } from './messages.ts'

/** Who calls. The entry point says so, never a tool's input. */
export interface Caller {
  kind: 'person' | 'agent'
  /** The same for every call of one caller. Grants and waits go by it. */
  id: string
  /** What prompts and the ledger call it. */
  name: Text
  /** Where its relative host paths start. An agent may create files there. */
  workspace: string
  defaultSerial: string | null
  /** What its host lets it write on this computer. Unset where the host sets no limit. */
  sandbox?: 'read-only' | 'workspace'
}

const PERSON_NAMES = { panel: messages.personInPanel, terminal: messages.personInTerminal, DSH: messages.personInDsh }

export function personAt(frontEnd: keyof typeof PERSON_NAMES, workspace: string, defaultSerial: string | null): Caller {
  return { kind: 'person', id: `person:${frontEnd}`, name: PERSON_NAMES[frontEnd](), workspace, defaultSerial }
}

/** The calls that `--as-agent` makes from one workspace are one agent's. */
export function agentIn(workspace: string, defaultSerial: string | null): Caller {
  return { kind: 'agent', id: `call:${workspace}`, name: messages.agent({ name: workspace }), workspace, defaultSerial }
}

/** Stands for a caller in the name of what it owns, so that any process can tell the owner without a table. */
export function ownerTag({ id }: Pick<Caller, 'id'>): string {
  return hash('sha256', id).slice(0, 8)
}
