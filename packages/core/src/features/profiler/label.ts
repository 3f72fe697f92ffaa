import { z } from 'zod'

/** What a person or an agent calls a recording or a baseline. */
export const labelParameter = z.string().trim().min(1).max(200).optional()
