import type { GrantSummary } from '@droiddeck/core'

export function deviceText({ model, serial }: GrantSummary['device']): string {
  return model ? `${model} (${serial})` : serial
}
