import type { Action } from '../../kernel/ledger/operation.ts'
import { messages } from './messages.ts'

/** A first word that is a plain name or path, after any plain assignments. Whatever else starts a line is no name. */
const PROGRAM = /^\s*(?:\w+=[\w./:@%+,-]*\s+)*(?:[\w./+-]*\/)?([\w.+-]{1,64})(?=$|[\s;|&<>])/

/** A command line may hold a password anywhere, so all of it but the program is redacted. */
export function commandAction({ command, stdin }: { command: string; stdin?: string }): Action {
  const summaryOf = (shown: string) =>
    stdin ? messages.runWithInput({ count: stdin.length, command: shown }) : messages.run({ command: shown })
  const program = PROGRAM.exec(command)?.[1]
  const shortened = program === undefined ? '…' : `${program} …`
  return {
    name: 'run',
    params: { program },
    summary: summaryOf(command),
    redactedSummary: summaryOf(program === command ? command : shortened),
  }
}
