import { ChevronDown, ChevronUp } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { sleep } from '../../backend/client.ts'
import type { Source } from '../../shared/source.ts'
import { useLazy } from '../../ui/lazy/use-lazy.ts'
import { type Switch, useSwitch } from '../../ui/state/preference.ts'
import { useMediaQuery } from '../../ui/state/use-media-query.ts'
import './timeline-strip.css'

/** At the start, the tab's own content is drawn before the timeline's code is fetched and run. */
const HEAD_START_MS = 300

export const useTimelineSwitch = (): Switch =>
  useSwitch('timeline', useMediaQuery('(width >= 760px) and (height >= 600px)'))

function Opened({ source, toggle }: { source: Source; toggle: ReactNode }): ReactElement {
  const Live = useLazy('timeline', () => sleep(HEAD_START_MS).then(() => import('./live-timeline.tsx')))?.default
  return Live ? <Live key={source.id} source={source} toggle={toggle} /> : <div className="timeline-bar">{toggle}</div>
}

export function TimelineStrip({ source }: { source: Source }): ReactElement {
  const { t } = useTranslation()
  const [isOpen, setOpen] = useTimelineSwitch()
  const Icon = isOpen ? ChevronDown : ChevronUp
  const toggle = (
    <button type="button" className="timeline-toggle" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
      <Icon size={14} aria-hidden />
      {t('timeline.title')}
    </button>
  )
  return (
    <section className="timeline-strip" aria-label={t('timeline.title')} data-is-open={isOpen}>
      {isOpen ? <Opened source={source} toggle={toggle} /> : <div className="timeline-bar">{toggle}</div>}
    </section>
  )
}
