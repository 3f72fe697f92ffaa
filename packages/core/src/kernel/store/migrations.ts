import { LEDGER_AND_BUILDS } from './migrations/01-ledger-and-builds.ts'
import { CRASHES } from './migrations/02-crashes.ts'
import { RECORDINGS_AND_REPORTS } from './migrations/03-recordings-and-reports.ts'
import { ORDER_BY_BOOT } from './migrations/04-order-by-boot.ts'
import { LEDGER_INDEXES } from './migrations/05-ledger-indexes.ts'
import { PATROL_MARKS } from './migrations/06-patrol-marks.ts'
import { VERIFIED_MAPPINGS } from './migrations/07-verified-mappings.ts'

/** A store's `user_version` is how many of these it has had. One that is released is never edited: add another. */
export const MIGRATIONS: readonly string[] = [
  LEDGER_AND_BUILDS,
  CRASHES,
  RECORDINGS_AND_REPORTS,
  ORDER_BY_BOOT,
  LEDGER_INDEXES,
  PATROL_MARKS,
  VERIFIED_MAPPINGS,
]
