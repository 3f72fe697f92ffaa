/** What Android records of crashes by itself. It outlives a reboot. */
export class CrashRecords {
  dropbox: { time: number; tag: string; text: string }[] = []
  /** `reason` is one of ApplicationExitInfo's. */
  exits: { time: number; pid: number; process: string; reason: number; importance?: number }[] = []
}
