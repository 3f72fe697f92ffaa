import { AdbError } from './error.ts'
import { messages } from './messages.ts'

/** The one place where values become a command line for the device's shell. Each stays one literal argument. */
export function quoteCommand(argv: readonly string[]): string {
  return argv
    .map((argument) => {
      if (argument.includes('\0')) throw new AdbError('ARGS_INVALID', messages.nulInArgument())
      // "=" is not among the plain characters, since a first word with one would be an assignment.
      return /^[\w@%+:,./-]+$/.test(argument) ? argument : `'${argument.replaceAll("'", `'\\''`)}'`
    })
    .join(' ')
}
