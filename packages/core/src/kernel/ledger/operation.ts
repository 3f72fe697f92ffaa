import type { Message, Text } from '@droiddeck/messages'
import type { Caller } from '../calls/caller.ts'
import type { Effect } from '../policy/effect.ts'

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

type Json = string | number | boolean | null | undefined | readonly Json[] | { readonly [key: string]: Json }

/** What a call does, as a prompt shows it and the ledger keeps it. */
export interface Action {
  /** A verb within its tool, such as `launch` or `tap`. Logic goes by this, and never by a summary. */
  name: string
  /** Enough to do it again, less what a caller typed. Every caller and every export may read these. */
  params?: Record<string, Json>
  summary: Message
  /** For a summary that quotes what its caller typed. Other agents and exports get this one, and not the call's error. */
  redactedSummary?: Message
}

/** The device that an operation was on. */
export interface Origin {
  serial: string | null
  deviceKey: number | null
  simulated: boolean
}

/** A row of the ledger. */
export interface Operation {
  id: number
  /** When it was called, and when it began to run. Approval lies between. */
  time: string
  startedAt: string | null
  caller: Text
  /** `droiddeck` for what it does of its own accord. */
  callerKind: Caller['kind'] | 'droiddeck'
  tool: string
  /** See Action. Both may be null in a row that 0.3.0 or an earlier release stored. */
  action: string | null
  params: Record<string, Json> | null
  effect: Effect | 'note'
  serial: string | null
  simulated: boolean
  package: string | null
  summary: Text
  approval: Approval
  outcome: Outcome
  /** An error's code. */
  code: string | null
  message: Text | null
  durationMs: number | null
  /** The build that it installed or marked. */
  build: string | null
}

export interface Ending extends Pick<Operation, 'outcome'>, Partial<Pick<Operation, 'approval' | 'code' | 'build'>> {
  message?: Message | null
}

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
  /** Leaves out what is about another app. */
  app?: string | null
  /** Lets in this tool's calls, whichever app they are about. */
  orTool?: string
  /** On this computer's clock. */
  from: number
  to: number
  limit: number
}

export type Reader = Pick<Caller, 'kind' | 'id'>
