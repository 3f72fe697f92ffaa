import { useCallback, useLayoutEffect, useRef } from 'react'

/** One function for the component's life that calls the latest `callback`. React's useEffectEvent may not be a prop. */
export function useStableCallback<Argument>(callback: (argument: Argument) => void): (argument: Argument) => void {
  const latest = useRef(callback)
  useLayoutEffect(() => {
    latest.current = callback
  })
  return useCallback((argument) => latest.current(argument), [])
}
