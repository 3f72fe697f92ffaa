import type { UseQueryResult } from '@tanstack/react-query'
import { RefreshCw } from 'lucide-react'
import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import type { Outputs } from '../../backend/client.ts'
import { Loaded } from '../../shared/failures/query-state.tsx'
import { Banner } from '../../ui/content/notice.tsx'
import { Revealed } from '../../ui/content/revealed.tsx'
import { Button } from '../../ui/controls/button.tsx'

type Outline = Outputs['screen']['ui']
export type Element = Outline['elements'][number]

/** Up to Android 13, the lowest controls have none. */
export const hasArea = ({ bounds: [left, top, right, bottom] }: Element): boolean => right > left && bottom > top

/** The smallest that holds the point. */
export function elementAt(elements: readonly Element[], x: number, y: number): Element | undefined {
  const areaOf = ({ bounds: [left, top, right, bottom] }: Element): number => (right - left) * (bottom - top)
  return elements
    .filter(({ bounds: [left, top, right, bottom] }) => x >= left && x < right && y >= top && y < bottom)
    .sort((a, b) => areaOf(b) - areaOf(a))
    .at(-1)
}

const reveal = (row: HTMLElement | null): void => void row?.scrollIntoView({ block: 'nearest' })

interface InspectorProps {
  outline: UseQueryResult<Outline, unknown>
  isOutdated: boolean
  chosen: Element | undefined
  onChoose(element: Element): void
}

export function Inspector({ outline, isOutdated, chosen, onChoose }: InspectorProps): ReactElement {
  const { t } = useTranslation()
  const row = (element: Element): ReactElement => {
    const { ref, depth, kind, label, id, states, bounds } = element
    const [left, top, right, bottom] = bounds
    const area = hasArea(element) ? `${left},${top} ${right - left}×${bottom - top}` : t('screen.noArea')
    return (
      <li key={ref} ref={element === chosen ? reveal : undefined}>
        <button
          type="button"
          aria-current={element === chosen}
          style={{ paddingLeft: 12 + 12 * depth }}
          onClick={() => onChoose(element)}
        >
          <b>{kind}</b> <Revealed text={label} /> {id && <span className="details">#{id}</span>}
          {element === chosen && <code>{[area, ...states, `ref ${ref}`].join(' · ')}</code>}
        </button>
      </li>
    )
  }
  return (
    <div className="inspector">
      <div className="toolbar">
        <Button icon={RefreshCw} isPending={outline.isFetching} onPress={() => void outline.refetch()}>
          {t(outline.isFetching ? 'common.working' : 'screen.readAgain')}
        </Button>
        <span className="details">{outline.data?.window}</span>
      </div>
      {isOutdated && !outline.isFetching && <Banner tone="info">{t('screen.outdated')}</Banner>}
      <Loaded query={outline} failedTitle={t('screen.inspectFailed')}>
        {({ elements }) => <ul aria-label={t('screen.elements')}>{elements.map(row)}</ul>}
      </Loaded>
    </div>
  )
}
