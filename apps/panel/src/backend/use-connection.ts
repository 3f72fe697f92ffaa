import { useEffect, useState } from 'react'
import { isTokenRefused, socket } from './client.ts'

export type ConnectionState = 'connecting' | 'connected' | 'lost' | 'refused'

export function useConnection(): ConnectionState {
  const [state, setState] = useState<ConnectionState>('connecting')
  useEffect(() => {
    const isOpen = (): boolean => socket.connectionState.get().state === 'pending'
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
