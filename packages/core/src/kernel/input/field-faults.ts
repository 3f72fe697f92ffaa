import type { Text } from '@droiddeck/messages'
import { ZodError } from 'zod'
import type { DroidDeckError } from '../error.ts'
import { type Issue, ownWording, receivedType } from './issues.ts'

type Rule =
  | { rule: 'required' | 'wholeNumber' | 'text' | 'invalid' }
  | { rule: 'atLeast' | 'atMost' | 'mostCharacters' | 'mostItems'; limit: number }
  /** The schema's own words, which are written for people. */
  | { rule: 'own'; message: Text }

/** What is wrong with an argument, as data, so that a form can say it in its own words. */
export type FieldFault = Rule & { path: string[] }

function ruleOf(issue: Issue): Rule {
  const own = ownWording(issue)
  switch (issue.code) {
    case 'too_small':
      if (issue.origin === 'number') return { rule: 'atLeast', limit: Number(issue.minimum) }
      return { rule: issue.minimum === 1 ? 'required' : 'invalid' }
    case 'too_big': {
      const rule = issue.origin === 'string' ? 'mostCharacters' : issue.origin === 'array' ? 'mostItems' : 'atMost'
      return { rule, limit: Number(issue.maximum) }
    }
    case 'invalid_type':
      if (receivedType(issue) === 'undefined') return { rule: 'required' }
      if (issue.expected === 'string') return { rule: 'text' }
      return { rule: ['int', 'number'].includes(issue.expected) ? 'wholeNumber' : 'invalid' }
    default:
      return own ? { rule: 'own', message: own } : { rule: 'invalid' }
  }
}

/** Empty unless a schema has refused the arguments. */
export function fieldFaultsOf(error: DroidDeckError): FieldFault[] {
  if (!(error.cause instanceof ZodError)) return []
  return error.cause.issues.map((issue) => ({ ...ruleOf(issue), path: issue.path.map(String) }))
}
