// TRANSITIONAL: each use is an import against the stack, to be removed by its owner.
import type { KernelServices } from './calls/context.ts'

// biome-ignore lint/suspicious/noExplicitAny: transitional
export const upward = (services: KernelServices): any => Object(services.calls).all
