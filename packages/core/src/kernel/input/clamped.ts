import { z } from 'zod'

/**
 * A tool's whole number that is moved into its range instead of being refused. It suits a budget or a pace, where the
 * nearest allowed value still does what the caller meant. The tool's JSON schema shows the range.
 */
export function clampedInt(min: number, max: number): z.ZodNumber {
  return z
    .number()
    .overwrite((value) => Math.min(Math.max(Math.floor(value), min), max))
    .int()
    .min(min)
    .max(max)
}
