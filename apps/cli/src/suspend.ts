/**
 * Ctrl-Z would stop the process wherever it is, perhaps with the store locked against every other process. A listener
 * runs between tasks, when no transaction is open, and stops the process there.
 */
export function suspendBetweenWrites(): void {
  process.once('SIGTSTP', () => {
    // With the listener gone, the signal has its usual effect. This returns after `fg`.
    process.kill(process.pid, 'SIGTSTP')
    suspendBetweenWrites()
  })
}
