// What a schema has refused, as a message that names each field at fault.
import { clauses, Message, type Text } from '@droiddeck/messages'
import type { ZodError } from 'zod'
import { messages } from './messages.ts'

export type Issue = ZodError['issues'][number]

const UNITS: Record<string, string> = { string: 'characters', array: 'items' }

/** zod keeps the value out of an issue, so only its message tells the value's type. */
export function receivedType(issue: Issue): string | undefined {
  return /^Invalid input: expected \w+, received (\w+)$/.exec(String(issue.message))?.[1]
}

/** What zod says of this issue, unless the schema has words of its own. */
function standardWording(issue: Issue): Message {
  switch (issue.code) {
    case 'invalid_type':
      return messages.wrongType({ expected: issue.expected, received: receivedType(issue) ?? '' })
    case 'invalid_value':
      return messages.wrongOption({ options: issue.values.map((value) => JSON.stringify(value)).join('|') })
    case 'too_small': {
      const bound = `${issue.inclusive ? '>=' : '>'}${issue.minimum}`
      const unit = UNITS[issue.origin]
      const type = issue.origin
      return unit ? messages.tooShort({ type, bound, unit }) : messages.tooSmall({ type, bound })
    }
    case 'too_big': {
      const bound = `${issue.inclusive ? '<=' : '<'}${issue.maximum}`
      const unit = UNITS[issue.origin]
      const type = issue.origin
      return unit ? messages.tooLong({ type, bound, unit }) : messages.tooBig({ type, bound })
    }
    default:
      return messages.invalid()
  }
}

/** Set by `refusedWith` or `addIssue`. */
export function ownWording({ message }: Issue): Message | null {
  return (message as Text) instanceof Message ? (message as unknown as Message) : null
}

function problemOf(issue: Issue): Text {
  if (receivedType(issue) === 'undefined') return messages.required()
  const standard = standardWording(issue)
  return ownWording(issue) ?? (standard.english === issue.message ? standard : issue.message)
}

function clauseOf(issue: Issue): Text {
  const field = issue.path.join('.')
  if (issue.code === 'unrecognized_keys') {
    return messages.unknownKeys({ keys: issue.keys.map((key) => `"${field ? `${field}.` : ''}${key}"`).join(', ') })
  }
  return field ? messages.fieldProblem({ field, problem: problemOf(issue) }) : problemOf(issue)
}

export function describeIssues(error: ZodError): Message {
  return messages.sentence({ clauses: clauses(...error.issues.map(clauseOf)) })
}
