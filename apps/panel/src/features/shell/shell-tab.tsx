import type { DeviceSummary, TerminalSummary } from '@droiddeck/core'
import { useMutation } from '@tanstack/react-query'
import { useSubscription } from '@trpc/tanstack-react-query'
import { Plus, Search, SquareTerminal, X } from 'lucide-react'
import { type ReactElement, useEffect, useEffectEvent, useRef, useState } from 'react'
import { ToggleButton } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { trpc } from '../../backend/client.ts'
import { go, usePlace } from '../../frame/place.ts'
import { messageText } from '../../i18n/backend-words.ts'
import { useAction } from '../../ui/actions.ts'
import { Button, IconButton } from '../../ui/button.tsx'
import { useFind } from '../../ui/find-bar.tsx'
import { Banner, EmptyState, FailedState, LoadingState } from '../../ui/notice.tsx'
import { SHORTCUTS } from '../../ui/shortcuts.ts'
import { showFailure } from '../../ui/toast.tsx'
import { TerminalView } from './terminal-view.tsx'
import './shell.css'

/** Until the terminal is on screen and can be measured. */
const FIRST_SIZE = { rows: 24, columns: 80 }

export default function ShellTab({ device }: { device: DeviceSummary }): ReactElement {
  const { t } = useTranslation()
  const find = useFind()
  const wanted = usePlace('terminal')
  // The subscription's own data is emptied whenever the tab is shown again, which would rebuild the terminal.
  const [terminals, setTerminals] = useState<readonly TerminalSummary[]>()
  const watching = useSubscription(
    trpc.shell.terminals.subscriptionOptions({ device: device.id }, { onData: setTerminals }),
  )

  const opening = useMutation(
    trpc.shell.open.mutationOptions({ onSuccess: ({ id }) => go({ terminal: id }), onError: showFailure }),
  )
  const closing = useMutation(trpc.shell.close.mutationOptions({ onError: showFailure }))
  const current = terminals?.find(({ id }) => id === wanted) ?? terminals?.at(-1)
  const isOnline = device.state === 'device'
  const open = (): void => opening.mutate({ device: device.id, ...FIRST_SIZE })

  // Coming to the tab opens a terminal. Closing the last one does not open another.
  const hasArrived = useRef(false)
  const arrive = useEffectEvent(() => {
    if (!hasArrived.current && terminals?.length === 0) open()
    hasArrived.current = true
  })
  const isReady = terminals !== undefined && isOnline
  useAction(
    'shell.open',
    () => {
      hasArrived.current = true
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
  if (!terminals || (!current && opening.isPending)) return <LoadingState title={t('shell.opening')} />
  if (!current) {
    return (
      <EmptyState icon={SquareTerminal} title={t('shell.noneTitle')} actions={openButton}>
        {t(isOnline ? 'shell.none' : 'shell.offline')}
      </EmptyState>
    )
  }
  const { end } = current
  return (
    <>
      <div className="toolbar">
        <ul className="terminal-list" aria-label={t('shell.terminals')}>
          {terminals.map((terminal) => (
            <li key={terminal.id} data-ended={terminal.end !== null}>
              <ToggleButton isSelected={terminal === current} onChange={() => go({ terminal: terminal.id })}>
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
      <TerminalView key={current.id} id={current.id} find={find} />
    </>
  )
}
