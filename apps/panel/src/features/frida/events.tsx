import { useSubscription } from '@trpc/tanstack-react-query'
import { Download, Pause } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { client, trpc } from '../../backend/client.ts'
import { FailureBanner, showFailure } from '../../shared/failures/failure-notice.tsx'
import { localTime } from '../../ui/content/format.ts'
import { Revealed } from '../../ui/content/revealed.tsx'
import { IconButton, IconToggle } from '../../ui/controls/button.tsx'
import { saveFile } from '../../ui/save-file.ts'

async function save(scriptId: string): Promise<void> {
  const { events, droppedCount } = await client.frida.keptEvents.query({ scriptId })
  const rows = droppedCount > 0 ? [{ type: 'gap', droppedCount }, ...events] : events
  saveFile(new Blob(rows.map((row) => `${JSON.stringify(row)}\n`)), `${scriptId}.jsonl`)
}

export function Events({ scriptId }: { scriptId: string }): ReactElement {
  const { t } = useTranslation()
  const { data: live, error } = useSubscription(trpc.frida.tail.subscriptionOptions({ scriptId }))
  const [held, setHeld] = useState<typeof live>()
  const { events = [] } = held ?? live ?? {}
  const total = live?.total ?? 0
  const dropped = live?.droppedCount ?? 0
  return (
    <section className="events">
      <div className="actions">
        <h3>{t('frida.events')}</h3>
        <span className="details">
          {total === 0 ? t('frida.noEvents') : t('frida.eventCount', { shown: events.length, total })}
        </span>
        <span className="spacer" />
        <IconToggle
          icon={Pause}
          label={t('frida.hold')}
          isSelected={held !== undefined}
          onChange={(isHeld) => setHeld(isHeld ? live : undefined)}
        />
        <IconButton
          icon={Download}
          label={t('frida.saveEvents')}
          isDisabled={total === 0}
          onPress={() => void save(scriptId).catch(showFailure)}
        />
      </div>
      <FailureBanner error={error} />
      {dropped > 0 && <p className="details">{t('frida.dropped', { dropped })}</p>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <ol className="output" aria-label={t('frida.events')} tabIndex={0}>
        {events.toReversed().map(({ seq, time, tone, text }) => (
          <li key={seq} data-tone={tone}>
            <span className="details">{`${localTime(new Date(time)).slice(11)} #${seq}`}</span>
            <Revealed text={text} />
          </li>
        ))}
      </ol>
    </section>
  )
}
