// Up to 0.3.0 a row had only its English summary. A command line or a URL in it may hold a password anywhere, so all
// of it is withheld but the program or the scheme.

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
export function redactEarlierSummary(tool: string, summary: string, name: string | null): string | null {
  if (tool === 'adb_shell') return commandSummary(summary)
  const url = tool === 'adb_app' && URL_SCHEME.exec(summary)
  return url ? `${url[0]}…${name ? ` in ${name}` : ''}` : null
}
