import type { DeviceSummary } from '@droiddeck/core'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { Bug } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { trpc } from '../../backend/client.ts'
import { go, usePlace } from '../../frame/place.ts'
import { messageText } from '../../i18n/backend-words.ts'
import { Button } from '../../ui/button.tsx'
import { CheckBox, SearchBox } from '../../ui/controls.tsx'
import { Lazy } from '../../ui/lazy.tsx'
import { Banner, EmptyState } from '../../ui/notice.tsx'
import { Loaded } from '../../ui/query-state.tsx'
import { useOnChange } from '../../ui/use-on-change.ts'
import { Coverage } from './coverage.tsx'
import { IssueList, type ListedIssue } from './issue-list.tsx'
import { useCrashChanges } from './use-crash-changes.ts'
import './crashes.css'

const wordsOf = ({ title, message, culprit, id, package: name }: ListedIssue): string =>
  [title, message, culprit, id, name].join(' ').toLowerCase()

/** Most of the tab's script, for which the list need not wait. */
const loadDetails = (): Promise<typeof import('./issue-details.tsx')> => import('./issue-details.tsx')

export default function CrashesTab({ device }: { device: DeviceSummary }): ReactElement {
  const { t } = useTranslation()
  const [app, selected, isFile] = [usePlace('app'), usePlace('issue'), usePlace('file') === device.id]
  const [search, setSearch] = useState('')
  const [allDevices, setAllDevices] = useState(false)
  const version = useCrashChanges(device.simulated)?.version
  const query = useQuery(
    trpc.crashes.issues.queryOptions({ source: device.id, app, allDevices }, { placeholderData: keepPreviousData }),
  )
  const refresh = (): void => void query.refetch()
  useOnChange(version, refresh)

  return (
    <>
      {query.data?.problems.map((problem) => (
        <Banner key={problem} tone="warning">
          {messageText(problem)}
        </Banner>
      ))}
      <div className="split-view crashes" data-has-choice={selected !== null}>
        <div className="split-list">
          <div className="toolbar filters">
            <SearchBox label={t('crashes.search')} value={search} onChange={setSearch} />
            {!isFile && !device.simulated && (
              <CheckBox isSelected={allDevices} onChange={setAllDevices}>
                {t('crashes.allDevices')}
              </CheckBox>
            )}
          </div>
          <Loaded query={query} failedTitle={t('crashes.failed')}>
            {(data) => {
              const issues = data.issues.filter((issue) => wordsOf(issue).includes(search.trim().toLowerCase()))
              return (
                <>
                  {issues.length > 0 ? (
                    <IssueList issues={issues} selected={selected} />
                  ) : (
                    <EmptyState
                      icon={Bug}
                      title={
                        data.total > 0 ? t('crashes.noMatch') : app ? t('crashes.noneOf', { app }) : t('crashes.none')
                      }
                      actions={app && <Button onPress={() => go({ app: null }, 'push')}>{t('crashes.allApps')}</Button>}
                    >
                      {data.total > 0 ? t('common.noMatchHint') : !isFile && t('crashes.noneHint')}
                    </EmptyState>
                  )}
                  {data.total > data.issues.length && (
                    <p className="coverage">{t('crashes.more', { count: data.issues.length, total: data.total })}</p>
                  )}
                  {!isFile && <Coverage {...data} />}
                </>
              )
            }}
          </Loaded>
        </div>
        <div className="split-details issue-details">
          {selected ? (
            <Lazy
              key={selected}
              id="issue-details"
              load={loadDetails}
              props={{ source: device.id, id: selected, version, onChange: refresh }}
            />
          ) : (
            Boolean(query.data?.total) && (
              <EmptyState icon={Bug} title={t('crashes.choose')}>
                {t('crashes.chooseHint')}
              </EmptyState>
            )
          )}
        </div>
      </div>
    </>
  )
}
