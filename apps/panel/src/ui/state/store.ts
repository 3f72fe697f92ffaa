import { useSyncExternalStore } from 'react'

export interface Store<Value> {
  get(): Value
  /** Tells the listeners even if the value is the same. */
  set(value: Value): void
  subscribe(listener: () => void): () => void
  use(): Value
}

/** A value that parts of the page share without a common parent. */
export function createStore<Value>(initial: Value): Store<Value> {
  let value = initial
  const listeners = new Set<() => void>()
  const get = (): Value => value
  const subscribe = (listener: () => void): (() => void) => {
    listeners.add(listener)
    return () => listeners.delete(listener)
  }
  return {
    get,
    subscribe,
    set(next) {
      value = next
      for (const listener of listeners) listener()
    },
    use: function useStore() {
      return useSyncExternalStore(subscribe, get)
    },
  }
}
