// The palette and the shortcuts ask here for what a tab does. The tab may have yet to load, so a request waits for it.
import { type RefObject, useEffect, useEffectEvent, useRef } from 'react'
import { createStore } from '../../ui/state/store.ts'

export type Action =
  | 'filter'
  | 'apps.choose'
  | 'apps.install'
  | 'devices.choose'
  | 'files.upload'
  | 'health.patrol'
  | `logs.${'find' | 'pause' | 'clear' | 'export' | 'time'}`
  | 'profiler.record'
  | 'saved.open'
  | 'screen.save'
  | 'shell.open'

const requested = createStore<Action | null>(null)

export function requestAction(action: Action): void {
  requested.set(action)
  // Once the user has moved on, the action would come as a surprise.
  for (const type of ['keydown', 'pointerdown', 'popstate'])
    addEventListener(type, dropRequest, { capture: true, once: true })
}

function dropRequest(): void {
  requested.set(null)
}

export function useAction(action: Action, run: () => void, isReady = true): void {
  const isDue = requested.use() === action && isReady
  const act = useEffectEvent(run)
  useEffect(() => {
    if (!isDue) return
    dropRequest()
    act()
  }, [isDue])
}

/** Gives the ref for a FileTrigger, whose chooser the action opens. */
export function useFileAction(action: Action): RefObject<HTMLInputElement | null> {
  const input = useRef<HTMLInputElement>(null)
  useAction(action, () => {
    if (!input.current) return
    // Otherwise the file that was chosen last could not be chosen again.
    input.current.value = ''
    input.current.click()
  })
  return input
}
