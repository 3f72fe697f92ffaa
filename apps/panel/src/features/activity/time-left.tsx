import { type ReactElement, useEffect, useState } from 'react'
import { useTranslation } from 'react-i18next'

/** The time, once a second. */
export function useNow(): number {
  const [now, setNow] = useState(Date.now)
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000)
    return () => clearInterval(timer)
  }, [])
  return now
}

export function TimeLeft({ until }: { until: number }): ReactElement {
  const { t } = useTranslation()
  const seconds = Math.max(0, Math.floor((until - Math.max(useNow(), Date.now())) / 1000))
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`
  return (
    <span className="time-left" role="timer">
      {t('approvals.left', { time })}
    </span>
  )
}
