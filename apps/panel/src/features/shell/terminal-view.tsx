import { FitAddon } from '@xterm/addon-fit'
import { SearchAddon } from '@xterm/addon-search'
import { Unicode11Addon } from '@xterm/addon-unicode11'
import { Terminal } from '@xterm/xterm'
import '@xterm/xterm/css/xterm.css'
import { type ReactElement, useEffect, useEffectEvent, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { shortcutOf } from '../../shared/commands/shortcuts.ts'
import { useIsDark } from '../../shared/theme.ts'
import { FindBar, type FindDirection, type FindState } from '../../ui/controls/find-bar.tsx'
import { returnToTypingHome, TypeAhead, type TypingHome, useTypingHome } from '../../ui/input/typing.ts'
import { attach } from './attach.ts'
import { searchDecorations, terminalTheme } from './colours.ts'

/** As many as the backend keeps. */
const SCROLLBACK_LINES = 5000

/** False for the keys that are the browser's: copy when text is selected, paste, and Shift+Tab to leave. */
function isForTheShell(event: KeyboardEvent, xterm: Terminal): boolean {
  const shortcut = shortcutOf('terminal', event)
  if (shortcut === 'copy' && xterm.hasSelection()) {
    // The selection goes once it is copied, so that the next Ctrl+C interrupts.
    setTimeout(() => xterm.clearSelection())
    return false
  }
  return shortcut !== 'paste' && shortcut !== 'leave'
}

export function TerminalView({ id, find }: { id: string; find: FindState }): ReactElement {
  const { t } = useTranslation()
  const isDark = useIsDark()
  const container = useRef<HTMLDivElement>(null)
  const [parts, setParts] = useState<{ xterm: Terminal; search: SearchAddon; home: TypingHome } | null>(null)
  useTypingHome(parts?.home ?? null)
  const [found, setFound] = useState<{ ordinal: number; count: number } | null>(null)

  const create = useEffectEvent((element: HTMLElement) => {
    Terminal.strings.promptLabel = t('shell.input')
    const { fontFamily } = getComputedStyle(element)
    const options = {
      fontFamily,
      fontSize: 13,
      lineHeight: 1.15,
      minimumContrastRatio: 4.5,
      theme: terminalTheme(isDark),
    }
    return new Terminal({ ...options, scrollback: SCROLLBACK_LINES, allowProposedApi: true })
  })

  useEffect(() => {
    if (!container.current) return
    const xterm = create(container.current)
    const fit = new FitAddon()
    const search = new SearchAddon()
    for (const addon of [fit, search, new Unicode11Addon()]) xterm.loadAddon(addon)
    xterm.unicode.activeVersion = '11'
    xterm.attachCustomKeyEventHandler((event) => isForTheShell(event, xterm))
    xterm.open(container.current)
    search.onDidChangeResults(({ resultIndex, resultCount }) =>
      setFound({ ordinal: resultIndex + 1, count: resultCount }),
    )
    const detach = attach(xterm, id, () => fit.fit())
    const resizing = new ResizeObserver(() => fit.fit())
    resizing.observe(container.current)
    // xterm has made its textarea in `open`.
    const home = { input: xterm.textarea as HTMLElement, type: (text: string) => xterm.input(text) }
    setParts({ xterm, search, home })
    return () => {
      setParts(null)
      resizing.disconnect()
      detach()
      xterm.dispose()
    }
  }, [id])

  useEffect(() => {
    if (parts) parts.xterm.options.theme = terminalTheme(isDark)
  }, [parts, isDark])

  const step = (direction: FindDirection): void => {
    const options = { decorations: searchDecorations(isDark) }
    if (find.text) parts?.search[direction === 'next' ? 'findNext' : 'findPrevious'](find.text, options)
  }
  useEffect(() => {
    parts?.search.clearDecorations()
    parts?.xterm.clearSelection()
    if (find.text) parts?.search.findPrevious(find.text, { decorations: searchDecorations(isDark) })
  }, [parts, find.text, isDark])

  return (
    <>
      {!parts && <TypeAhead until="home" />}
      {find.text !== null && (
        <FindBar find={find} label={t('shell.findLabel')} result={found} onStep={step} onClose={returnToTypingHome} />
      )}
      <div className="terminal-frame">
        <div ref={container} />
      </div>
    </>
  )
}
