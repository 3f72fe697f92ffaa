import type { DeviceSummary, TerminalSummary } from '@droiddeck/core'
import { useMutation } from '@tanstack/react-query'
import { useSubscription } from '@trpc/tanstack-react-query'
import { Plus, Search, SquareTerminal, X } from 'lucide-react'
import { type ReactElement, useEffect, useEffectEvent, useRef, useState } from 'react'
import { ToggleButton } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { trpc } from '../../backend/client.ts'
import { messageText } from '../../i18n/backend-words.ts'
import { navigate, useRouteParam } from '../../routing/route.ts'
import { useAction } from '../../shared/commands/actions.ts'
import { SHORTCUTS } from '../../shared/commands/shortcuts.ts'
import { FailedState, showFailure } from '../../shared/failures/failure-notice.tsx'
import { Banner, EmptyState, LoadingState } from '../../ui/content/notice.tsx'
import { Button, IconButton } from '../../ui/controls/button.tsx'
import { useFind } from '../../ui/controls/find-bar.tsx'
import { dropTypedAhead, IgnoreTyping, returnToTypingHome, TypeAhead } from '../../ui/input/typing.ts'
import { TerminalView } from './terminal-view.tsx'
import './shell.css'

/** Until the terminal is on screen and can be measured. */
const FIRST_SIZE = { rows: 24, columns: 80 }

export default function ShellTab({ device }: { device: DeviceSummary }): ReactElement {
  const { t } = useTranslation()
  const find = useFind()
  const wanted = useRouteParam('terminal')
  // The subscription's own data is emptied whenever the tab is shown again, which would rebuild the terminal.
  const [terminals, setTerminals] = useState<readonly TerminalSummary[]>()
  const watching = useSubscription(
    trpc.shell.terminals.subscriptionOptions({ device: device.id }, { onData: setTerminals }),
  )

  /** The terminal that was asked for, until it is listed. Its id is null until the backend has answered. */
  const [awaited, setAwaited] = useState<{ id: string | null } | null>(null)
  if (awaited && terminals?.some(({ id }) => id === awaited.id)) setAwaited(null)
  const opening = useMutation(
    trpc.shell.open.mutationOptions({
      onSuccess({ id }) {
        setAwaited({ id })
        navigate({ terminal: id })
      },
      onError(error) {
        dropTypedAhead()
        setAwaited(null)
        showFailure(error)
      },
    }),
  )
  const closing = useMutation(trpc.shell.close.mutationOptions({ onError: showFailure }))
  const current = terminals?.find(({ id }) => id === wanted) ?? terminals?.at(-1)
  const isOnline = device.state === 'device'

  // Coming to the tab opens a terminal. Closing the last one does not open another.
  const [hasArrived, setHasArrived] = useState(false)
  const open = (): void => {
    setAwaited({ id: null })
    opening.mutate({ device: device.id, ...FIRST_SIZE })
  }
  const hasOpened = useRef(false)
  const arrive = useEffectEvent(() => {
    if (!hasArrived && !hasOpened.current && terminals?.length === 0) open()
    setHasArrived(true)
  })
  const isReady = terminals !== undefined && isOnline
  useAction(
    'shell.open',
    () => {
      hasOpened.current = true
      open()
    },
    isReady,
  )
  useEffect(() => {
    if (isReady) arrive()
  }, [isReady])

  const openButton = (
    <Button icon={Plus} isDisabled={!isOnline} onPress={open}>
      {t('shell.open')}
    </Button>
  )
  if (watching.error?.data)
    return <FailedState title={t('shell.failed')} error={watching.error} onRetry={watching.reset} />
  const meanwhile = (
    <>
      <TypeAhead until="home" />
      <LoadingState title={t('shell.opening')} />
    </>
  )
  if (!terminals || (!current && (awaited || (isReady && !hasArrived)))) return meanwhile
  if (!current) {
    return (
      <EmptyState icon={SquareTerminal} title={t('shell.noneTitle')} actions={openButton}>
        {t(isOnline ? 'shell.none' : 'shell.offline')}
        {hasArrived && <IgnoreTyping />}
      </EmptyState>
    )
  }
  const choose = (terminal: TerminalSummary): void => {
    setAwaited(null)
    if (terminal === current) returnToTypingHome()
    else navigate({ terminal: terminal.id })
  }
  const { end } = current
  return (
    <>
      <div className="toolbar">
        <ul className="terminal-list" aria-label={t('shell.terminals')}>
          {terminals.map((terminal) => (
            <li key={terminal.id} data-ended={terminal.end !== null}>
              <ToggleButton isSelected={terminal === current} onChange={() => choose(terminal)}>
                {t('shell.terminal', terminal)}
              </ToggleButton>
              <IconButton
                icon={X}
                label={t('shell.close', terminal)}
                onPress={() => closing.mutate({ id: terminal.id })}
              />
            </li>
          ))}
        </ul>
        <IconButton icon={Plus} label={t('shell.open')} isDisabled={!isOnline} onPress={open} />
        <span className="spacer" />
        <IconButton icon={Search} label={t('shell.find')} shortcut={SHORTCUTS.find.open} onPress={find.open} />
      </div>
      {end && (
        <Banner tone={'problem' in end ? 'warning' : 'info'} actions={openButton}>
          {'problem' in end ? (end.problem ? messageText(end.problem) : t('shell.lost')) : t('shell.exited', end)}
        </Banner>
      )}
      {awaited ? meanwhile : <TerminalView key={current.id} id={current.id} find={find} />}
    </>
  )
}
