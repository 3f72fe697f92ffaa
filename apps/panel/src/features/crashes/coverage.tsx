import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import type { Outputs } from '../../backend/client.ts'
import { formatMoment } from '../../ui/content/format.ts'
import { crashTime } from './labels.ts'

/** "No crash" means something only for the times when somebody was looking. */
export function Coverage({ watched, exits, exitTotal, isWatching }: Outputs['issues']['list']): ReactElement {
  const { t } = useTranslation()
  return (
    <div className="coverage">
      <details>
        <summary>{t(isWatching ? 'crashes.watching' : 'crashes.notWatching')}</summary>
        <p>{t('crashes.watchedHint')}</p>
        <ul>
          {watched.map(({ serial, from, to }) => (
            <li key={`${serial} ${from}`}>{`${serial}: ${formatMoment(from)} – ${to ? formatMoment(to) : '…'}`}</li>
          ))}
        </ul>
      </details>
      {exits.length > 0 && (
        <details>
          <summary>{t('crashes.kills', { count: exitTotal })}</summary>
          {exitTotal > exits.length && <p>{t('crashes.latestKills', { count: exits.length })}</p>}
          <ul>
            {exits.map(({ serial, time, process, pid }) => (
              <li key={`${serial} ${time} ${pid}`}>{`${crashTime(time)} ${process} (pid ${pid})`}</li>
            ))}
          </ul>
        </details>
      )}
    </div>
  )
}
