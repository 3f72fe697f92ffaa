/** A command that goes to the shell as it is, unquoted. */
export interface ShellLine {
  line: string
  isOnPty?: boolean
  stdin?: string
}

/** Put before a caller's command line, this prints the pid that leads its process group: adbd calls setsid(). */
export const REPORT_PID = { script: 'echo droiddeck-pid:$$; ', output: 'droiddeck-pid:' } as const

/**
 * Runs a command that comes as the first line of the input, and leaves it the rest. adbd logs the command lines that it
 * is given, where any reader of the log would find a password. The line is a quoted word, so that `read` can end at
 * its line break, and `${IFS#??}` stands for the command's own.
 */
export const READ_COMMAND = {
  script: 'IFS= read -r droiddeck && eval "unset droiddeck; eval $droiddeck"',
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the shell expands it
  lineBreak: '\'"${IFS#??}"\'',
} as const

/** Put before a command line that is given input. If it exits with input unread, adbd drops its last output too. */
export const DRAIN_STDIN = "trap 'cat >/dev/null' EXIT; "
