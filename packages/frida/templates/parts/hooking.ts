/** Sends `hooked` with what `hook` gives, or else `hook-failed`. */
export function reportHook(target: string, hook: () => object): void {
  try {
    send({ type: 'hooked', target, ...hook() })
  } catch (error) {
    send({ type: 'hook-failed', target, reason: (error as Error).message })
  }
}
