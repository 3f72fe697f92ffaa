// The half that runs in DSH's page: a tab that holds the panel in an iframe. Requiring anything but React here would
// replace the whole of DSH's page with an error.
import type * as React from 'react'
import { signRequests } from './sign-in.ts'

interface PageHost {
  slots: {
    entries?(slot: string): readonly { options: { id?: string } }[]
    inject(slot: string, register: () => unknown): unknown
    register(entry: { name: string; id: string; order: number; label(): string }, view: React.FC<TabProps>): unknown
  }
  effect(start: () => () => void): unknown
  theme: { getTheme(): { active: { colorScheme: string } } }
  locale: { getLocale(): { active: string } }
  on(event: 'theme/change' | 'locale/change', listener: () => void): () => void
}

interface TabProps {
  useInput<Value>(select: (input: { draft: string }) => Value): Value
  inputActions: { setDraft(text: string): void }
}

declare const __ModuleLoader__: {
  load(module: { id: string; factory(require: (name: 'react') => typeof React): object }): void
}

const SLOT = 'conversation.view'

/** Relative to the document, since DSH may be mounted under a path. */
const panelUrl = (): string => new URL('droiddeck/', document.baseURI).href

function tabLabel({ slots, locale }: PageHost): string {
  // That is dsh-adb's tab, which is named Devices too.
  if (slots.entries?.(SLOT).some(({ options }) => options.id === 'devices')) return 'DroidDeck'
  return locale.getLocale().active.startsWith('zh') ? '设备' : 'Devices'
}

function tabFor({ createElement, useEffect, useRef, useState }: typeof React, host: PageHost): React.FC<TabProps> {
  const look = (): Record<string, string> => ({
    theme: host.theme.getTheme().active.colorScheme,
    language: host.locale.getLocale().active,
  })
  return function DevicesTab({ useInput, inputActions }) {
    const frame = useRef<HTMLIFrameElement>(null)
    // The first look is in the address, so that the panel never shows in the wrong one.
    const [source] = useState(() => `${panelUrl()}#${new URLSearchParams(look())}`)
    const draft = useRef('')
    draft.current = useInput((input) => input.draft)

    useEffect(() => {
      const tell = (): void =>
        frame.current?.contentWindow?.postMessage({ type: 'droiddeck.look', ...look() }, location.origin)
      const hear = ({ source, origin, data }: MessageEvent): void => {
        if (origin !== location.origin || source !== frame.current?.contentWindow) return
        if (data?.type === 'droiddeck.ready') tell()
        if (data?.type !== 'droiddeck.draft' || typeof data.text !== 'string') return
        // setDraft replaces all that is in the message box.
        draft.current = `${draft.current}${draft.current.trim() ? '\n\n' : ''}${data.text}`
        inputActions.setDraft(draft.current)
      }
      const stops = [host.on('theme/change', tell), host.on('locale/change', tell)]
      addEventListener('message', hear)
      return () => {
        removeEventListener('message', hear)
        for (const stop of stops) stop()
      }
    }, [inputActions])

    const style = { flex: 1, width: '100%', height: '100%', minHeight: 0, border: 0 }
    return createElement('iframe', { ref: frame, title: 'DroidDeck', src: source, style })
  }
}

__ModuleLoader__.load({
  id: 'droiddeck',
  factory: (require) => ({
    inject: ['slots', 'theme', 'locale'],
    apply(host: PageHost) {
      host.effect(() => signRequests(panelUrl()))
      const label = (): string => tabLabel(host)
      const view = tabFor(require('react'), host)
      host.slots.inject(SLOT, () => host.slots.register({ name: SLOT, id: 'droiddeck', order: 40, label }, view))
    },
  }),
})
