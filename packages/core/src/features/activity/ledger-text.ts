// What an agent reads of adb_operation_ledger's results.
import type { SavingContext } from '../../kernel/artifacts/artifacts.ts'
import type { Operation } from '../../kernel/ledger/operation.ts'
import { counted, listText } from '../../kernel/text-form.ts'
import { buildText, type KnownBuild, type Marked, type RolledBack } from '../builds/index.ts'

const SHOWN_BUILDS = 20

export interface Listed {
  command: 'list'
  operations: Operation[]
  /** Whether there are older ones. */
  truncated: boolean
  /** With a package and a device: that package's builds there, the newest first. */
  builds: KnownBuild[] | null
}

export type LedgerResult = Listed | { command: 'record'; id: number } | Marked | RolledBack

function operationLine({ id, time, caller, serial, summary, approval, outcome, code, message }: Operation): string {
  const detail = message ?? code
  const why = approval === 'not-needed' ? '' : `, ${approval}`
  return `#${id} ${time.slice(0, 19)}Z ${caller}${serial ? ` on ${serial}` : ''}: ${String(summary).slice(0, 300)} [${outcome}${why}]${detail ? ` ${String(detail).slice(0, 300)}` : ''}`
}

function buildLine(build: KnownBuild): string {
  const marks = [
    build.current && 'current',
    build.good && 'good',
    build.rolledBack && 'rolled back',
    !build.kept && 'not kept',
  ]
  return [buildText(build), ...marks].filter(Boolean).join(', ')
}

function linesOf(result: LedgerResult): string[] {
  if (result.command === 'record') return [`Recorded as operation ${result.id}.`]
  if (result.command === 'mark-good') return [`Marked ${result.package} ${buildText(result.build)} as good.`]
  if (result.command === 'rollback') {
    const data = result.dataLost ? 'The app was uninstalled first, and its data is gone.' : 'Its data was kept.'
    return [
      `${result.package} is back at ${buildText({ ...result, id: result.build })}: ${result.reason}. ${result.replaced || result.dataLost ? data : ''}`.trim(),
    ]
  }
  const { operations, builds, truncated } = result
  const counts = [counted(operations.length, 'operation'), ...(builds ? [counted(builds.length, 'build')] : [])].join(
    ' and ',
  )
  const older = truncated ? ' There are older operations: raise limit.' : ''
  return [
    `${counts}, the newest first.${older}`,
    ...(builds ?? []).slice(0, SHOWN_BUILDS).map(buildLine),
    ...(builds?.[SHOWN_BUILDS] ? [`${builds.length - SHOWN_BUILDS} older builds are left out.`] : []),
    ...operations.map(operationLine),
  ]
}

export function ledgerText(result: LedgerResult, context: SavingContext): Promise<string> {
  const [conclusion = '', ...rows] = linesOf(result)
  return listText(conclusion, rows, context)
}
