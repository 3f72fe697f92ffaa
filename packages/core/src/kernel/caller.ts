interface Anyone {
  /** The same for every call of one caller. Grants and waits go by it. */
  id: string
  /** What prompts and the ledger call it. */
  name: string
  /** Where its relative host paths start. An agent may create files there. */
  workspace: string
  defaultSerial: string | null
}

/** Who calls. The entry point says so, never a tool's input. */
export type Caller = Anyone & { kind: 'person' | 'agent' }

export function personAt(place: 'panel' | 'terminal', workspace: string, defaultSerial: string | null): Caller {
  return { kind: 'person', id: `person:${place}`, name: `person (${place})`, workspace, defaultSerial }
}

/** The calls that `--as-agent` makes from one workspace are one agent's. */
export function agentIn(workspace: string, defaultSerial: string | null): Caller {
  return { kind: 'agent', id: `call:${workspace}`, name: `agent (${workspace})`, workspace, defaultSerial }
}
