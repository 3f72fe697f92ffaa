// Android 9's canonical boot reasons (bootstat.cpp): a cause, then details, joined by commas.

interface Boot {
  reason: string
  /** On the clock that the device had as it booted. */
  time: number
}

/** `persist.sys.boot.reason.history`, which holds the last few, the newest first. */
export function parseBootHistory(text: string): Boot[] {
  return [...text.matchAll(/^(.+),(\d{1,11})\r?$/gm)].map(([, reason = '', seconds]) => ({
    reason,
    time: Number(seconds) * 1000,
  }))
}

/** Whether nobody asked for it. */
export function isFailureBoot(reason: string): boolean {
  return /panic|watchdog|wdog|wdt|thermal|battery|undervoltage|rescueparty|dm-verity/i.test(reason)
}
