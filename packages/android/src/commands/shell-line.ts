/** A command that goes to the shell as it is, unquoted. */
export interface ShellLine {
  line: string
  isOnPty?: boolean
  stdin?: string
}

/** Put before a caller's command line, this prints the pid that leads its process group: adbd calls setsid(). */
export const REPORT_PID = { script: 'echo droiddeck-pid:$$; ', output: 'droiddeck-pid:' } as const

/** Put before a command line that is given input. If it exits with input unread, adbd drops its last output too. */
export const DRAIN_STDIN = "trap 'cat >/dev/null' EXIT; "
