export const EFFECTS = ['read', 'interact', 'change'] as const
export type Effect = (typeof EFFECTS)[number]
