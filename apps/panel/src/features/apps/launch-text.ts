import { t } from 'i18next'
import type { AppResult } from './app-calls.ts'

export function launchText({ crash, startupMs, timedOut, crashWatched }: AppResult<'launch'>): string {
  if (crash) {
    const what = [crash.rootCause ?? crash.signal ?? 'ANR', crash.topFrame].filter(Boolean).join(' · ')
    return t('apps.crashed', { what })
  }
  const start = startupMs === null ? t('apps.inFront') : t('apps.started', { ms: startupMs })
  return [timedOut ? t('apps.noFrame') : start, !crashWatched && t('apps.unwatched')].filter(Boolean).join(' ')
}
