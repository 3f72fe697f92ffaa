import type { Caller } from '../caller.ts'
import type { Effect } from '../policy/policy.ts'

/** Why a call ran, or why it did not. */
export type Approval =
  | 'not-needed'
  | 'not-asked'
  | 'pending'
  | 'allowed'
  | 'granted'
  | 'allowed-by-config'
  | 'denied'
  | 'denied-by-config'
  | 'expired'
  | 'unavailable'
  | 'withdrawn'

/** `refused` never ran. `unknown` began, and was cut off. */
export type Outcome = 'waiting' | 'running' | 'ok' | 'failed' | 'refused' | 'unknown'

/** A row of the ledger. */
export interface Operation {
  id: number
  /** When it was called, and when it began to run. Approval lies between. */
  time: string
  startedAt: string | null
  caller: string
  /** `droiddeck` for what it does of its own accord. */
  callerKind: Caller['kind'] | 'droiddeck'
  tool: string
  effect: Effect | 'note'
  serial: string | null
  simulated: boolean
  package: string | null
  summary: string
  approval: Approval
  outcome: Outcome
  /** An error's code. */
  code: string | null
  message: string | null
  durationMs: number | null
  /** The build that it installed or marked. */
  build: string | null
}

export type Ending = Pick<Operation, 'outcome'> & Partial<Pick<Operation, 'approval' | 'code' | 'message' | 'build'>>

export interface OperationFilter {
  effects?: readonly Operation['effect'][]
  /** Lets in what was refused, whatever its effect. */
  orRefused?: boolean
  /** Lets in this tool's calls, whatever their effect. */
  orTool?: string
  outcomes?: readonly Outcome[]
  callerKind?: Caller['kind']
  deviceKey?: number
  serial?: string
  simulated?: boolean
  /** Lets in the calls of tools whose names start so, whether they are simulated or not. */
  orToolPrefix?: string
  package?: string
  /** In the summary, the message, the tool's name or the caller's. */
  text?: string
  id?: number
  beforeId?: number
  limit: number
}

export interface Stretch {
  deviceKey: number
  /** Leaves out what is about another app. An input stays, since it may have led to this one. */
  app?: string | null
  /** On this computer's clock. */
  from: number
  to: number
  limit: number
}

export type Reader = Pick<Caller, 'kind' | 'id'>
