// A command line or a URL may hold a password anywhere, so all of it is withheld but the program or the scheme.
import type { Operation } from './operation.ts'

const COMMAND = /^(Run(?:, with [\d,]+ characters? of input)?): (.*)$/s
/** A first word that is a plain name or path, after any plain assignments. Whatever else starts a line is no name. */
const PROGRAM = /^\s*(?:\w+=[\w./:@%+,-]*\s+)*(?:[\w./+-]*\/)?([\w.+-]{1,64})(?=$|[\s;|&<>])/
const URL_SCHEME = /^Open ([a-z][a-z\d+.-]{0,63}:)?/i

function commandSummary(summary: string): string {
  const [, verb = 'Run', line = ''] = COMMAND.exec(summary) ?? []
  const program = PROGRAM.exec(line)?.[1]
  if (program === undefined) return `${verb}: …`
  return program === line ? summary : `${verb}: ${program} …`
}

/** null for an operation that holds no command and no URL. */
function sharedSummary({ tool, summary, package: name }: Operation): string | null {
  if (tool === 'adb_shell') return commandSummary(String(summary))
  const url = tool === 'adb_app' && URL_SCHEME.exec(String(summary))
  return url ? `${url[0]}…${name ? ` in ${name}` : ''}` : null
}

/** An operation as other agents and exports get it. It goes by the stored text alone, so it covers every release's rows. */
export function withoutTypedInput<Row extends Operation>(operation: Row): Row {
  const summary = sharedSummary(operation)
  if (summary === null) return operation
  // An error's message may quote the input, and so may a person's reason for a denial. The code says what went wrong.
  return { ...operation, summary, message: operation.code === null ? operation.message : null }
}
