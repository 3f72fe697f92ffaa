// Whether a person has seen or resolved an issue goes with its crashes when they are grouped anew.
import type { Store } from '../../../kernel/store/store.ts'

interface IssueState {
  isSeen: number
  resolvedAt: number | null
  /** When its first and its latest crash occurred. null if it has none. */
  first: number | null
  last: number | null
}

export interface Move {
  from: string
  to: string
  /** When the earliest of the moving crashes occurred. */
  occurredAt: number
  /** Retracing gives the same fault other names. Otherwise the crashes have got a trace, and `from` may be of many faults. */
  isRetraced: boolean
}

function stateOf(store: Store, id: string): IssueState | undefined {
  return store.all<IssueState>(
    `SELECT isSeen, resolvedAt, (SELECT min(occurredAt) FROM crashes WHERE issue = :id) AS first,
       (SELECT max(occurredAt) FROM crashes WHERE issue = :id) AS last FROM issues WHERE id = :id`,
    { id },
  )[0]
}

/** An issue that nobody has resolved must not come to look resolved because other crashes join it. */
function mergedResolvedAt({ resolvedAt, last }: IssueState, brought: number | null): number | null {
  if (last === null) return brought
  if (brought === null) return resolvedAt
  const isResolved = resolvedAt !== null && last < resolvedAt
  return isResolved || last >= brought ? Math.max(brought, resolvedAt ?? 0) : resolvedAt
}

/** Call it before the crashes move. */
export function carryStatus(store: Store, { from, to, occurredAt, isRetraced }: Move): void {
  const source = stateOf(store, from)
  const target = stateOf(store, to)
  if (!source || !target) return
  // Every new crash passes through the issue of its raw trace, whose old status says nothing of that crash.
  const earliest = isRetraced ? (source.first ?? occurredAt) : occurredAt
  const brought = source.resolvedAt !== null && earliest < source.resolvedAt ? source.resolvedAt : null
  store.run('UPDATE issues SET resolvedAt = :resolvedAt, isSeen = isSeen OR :isSeen WHERE id = :to', {
    to,
    resolvedAt: mergedResolvedAt(target, brought),
    isSeen: isRetraced || brought !== null ? source.isSeen : 0,
  })
}
