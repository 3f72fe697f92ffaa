/** dumpsys exits with 0 when a service is missing, too slow or forbidden. This is the line that says so. */
export function dumpFailure(output: string): string | null {
  return (
    /^(Can't find service.*|\*\*\* SERVICE .* DUMP TIMEOUT.*|Permission Denial.*)/m.exec(output)?.[0].trim() ?? null
  )
}
