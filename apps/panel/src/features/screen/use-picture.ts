import { useEffect, useState } from 'react'
import { client, sleep } from '../../backend/client.ts'

const MIN_FRAME_MS = 100
const RETRY_MS = 1500
const RATE_WINDOW_MS = 3000

export interface Picture {
  png: string
  width: number
  height: number
  hash: string
}

interface LivePicture {
  picture: Picture | null
  /** Captures a second. */
  rate: number | null
  problem: Error | null
}

function whenVisible(signal: AbortSignal): Promise<unknown> {
  return new Promise((resolve) =>
    document.hidden ? document.addEventListener('visibilitychange', resolve, { once: true, signal }) : resolve(null),
  )
}

/** Asks for one picture after another, for as long as the tab is shown in a visible page. */
export function usePicture(device: string, display: number): LivePicture {
  const [live, setLive] = useState<LivePicture>({ picture: null, rate: null, problem: null })
  useEffect(() => {
    const controller = new AbortController()
    const { signal } = controller
    const keepAsking = async (): Promise<void> => {
      let picture: Picture | null = null
      let starts: number[] = []
      while (!signal.aborted) {
        await whenVisible(signal)
        const startedAt = performance.now()
        starts = [...starts.filter((time) => time > startedAt - RATE_WINDOW_MS), startedAt]
        try {
          const asking = client.screen.frame.query({ device, display, seen: picture?.hash ?? null }, { signal })
          const [{ png, ...frame }] = await Promise.all([asking, sleep(MIN_FRAME_MS)])
          if (png !== null) picture = { ...frame, png }
          const rate = (1000 * starts.length) / (performance.now() - (starts[0] ?? startedAt))
          if (!signal.aborted) setLive({ picture, rate, problem: null })
        } catch (error) {
          if (!signal.aborted) setLive({ picture, rate: null, problem: error as Error })
          await sleep(RETRY_MS)
        }
      }
    }
    void keepAsking()
    return () => controller.abort()
  }, [device, display])
  return live
}
