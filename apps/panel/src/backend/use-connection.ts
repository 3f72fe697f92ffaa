import { useEffect, useState, useSyncExternalStore } from 'react'
import { isTokenRefused, socket } from './client.ts'

export type ConnectionState = 'connecting' | 'connected' | 'lost' | 'refused'

const isOpen = (): boolean => socket.connectionState.get().state === 'pending'

function subscribe(listener: () => void): () => void {
  const subscription = socket.connectionState.subscribe({ next: listener })
  return () => subscription.unsubscribe()
}

/** While the socket is down, a call waits for it and does not fail. */
export const useIsConnected = (): boolean => useSyncExternalStore(subscribe, isOpen)

export function useConnection(): ConnectionState {
  const [state, setState] = useState<ConnectionState>('connecting')
  useEffect(() => {
    const check = async (): Promise<void> => {
      const isRefused = !isOpen() && (await isTokenRefused())
      setState(isOpen() ? 'connected' : isRefused ? 'refused' : 'lost')
    }
    const timer = setInterval(check, 2000)
    const subscription = socket.connectionState.subscribe({
      next: ({ error }) => {
        if (isOpen() || error) void check()
      },
    })
    return () => {
      clearInterval(timer)
      subscription.unsubscribe()
    }
  }, [])
  return state
}
