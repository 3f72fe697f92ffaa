import { useEffect, useEffectEvent } from 'react'

/** Calls back for each `version` that is known, the first included. */
export function useOnChange(version: unknown, onChange: () => void): void {
  const changed = useEffectEvent(onChange)
  useEffect(() => {
    if (version !== undefined) changed()
  }, [version])
}
