import type { Span } from '@droiddeck/android'
import type { AppRouter } from '@droiddeck/core'
import { type Text, wordingOf } from '@droiddeck/messages'
import { isTRPCClientError, type TRPCClientError } from '@trpc/client'
import { t } from 'i18next'
import { messageText } from '../i18n/backend-words.ts'

export interface Failure {
  /** null when it is not the backend's answer. */
  code: string | null
  message: Text
  span: Span | null
  /** The arguments that a schema has refused. */
  faults: NonNullable<TRPCClientError<AppRouter>['data']>['faults']
}

export function failureOf(error: unknown): Failure {
  const detail = error instanceof Error ? error.message : String(error)
  if (!isTRPCClientError<AppRouter>(error)) return { code: null, message: wordingOf(error), span: null, faults: [] }
  if (!error.data) return { code: null, message: t('connection.noAnswer', { detail }), span: null, faults: [] }
  const { code, wording = detail, span = null, faults = [] } = error.data
  return { code, message: wording, span, faults }
}

export const messageOf = (error: unknown): string => messageText(failureOf(error).message)

/** The person's own cancel is no failure to show. */
export function isCancelled(error: unknown): boolean {
  return (error instanceof Error && error.name === 'AbortError') || failureOf(error).code === 'CANCELLED'
}
