import { useMemo, useSyncExternalStore } from 'react'

export function useMediaQuery(query: string): boolean {
  const [media, listen] = useMemo(() => {
    const list = matchMedia(query)
    const listenToList = (listener: () => void): (() => void) => {
      list.addEventListener('change', listener)
      return () => list.removeEventListener('change', listener)
    }
    return [list, listenToList] as const
  }, [query])
  return useSyncExternalStore(listen, () => media.matches)
}
