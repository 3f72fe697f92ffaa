export const MAX_RESULT_BYTES = 4 * 1024 * 1024
export const MAX_WORKER_MB = 1024
export const HANG_MS = 10_000
