import { useMutation, useQuery } from '@tanstack/react-query'
import { CaseSensitive, History, Star, TriangleAlert } from 'lucide-react'
import { memo, type ReactElement, useEffect, useRef, useState } from 'react'
import { Header, Menu, MenuItem, MenuSection, MenuTrigger, Popover } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { type Outputs, queryClient, trpc } from '../../../backend/client.ts'
import { type Failure, messageOf } from '../../../backend/failure.ts'
import { navigate, useRouteParam } from '../../../routing/route.ts'
import { showFailure } from '../../../shared/failures/failure-notice.tsx'
import { IconButton, IconToggle } from '../../../ui/controls/button.tsx'
import { ColouredQuery } from './coloured-query.tsx'
import { errorIn } from './edit.ts'
import { QueryBox } from './query-box.tsx'

const TYPING_PAUSE_MS = 120

interface QueryFieldProps {
  device: string
  /** What the backend found wrong with the query in the URL. */
  failure: Failure | null
}

/** Edits the query in the URL, and keeps the saved and recent ones. */
export const QueryField = memo(function QueryField({ device, failure }: QueryFieldProps): ReactElement {
  const { t } = useTranslation()
  const query = useRouteParam('query') ?? ''
  const matchCase = useRouteParam('case') !== null
  const [draft, setDraft] = useState<string | null>(null)
  const isTyping = useRef(false)
  const text = draft ?? query
  useEffect(() => {
    if (draft === null) return
    const timer = setTimeout(() => {
      // One spell of typing is one step for the browser's Back.
      navigate({ query: draft }, isTyping.current ? 'replace' : 'push')
      isTyping.current = document.activeElement instanceof HTMLInputElement
      setDraft(null)
    }, TYPING_PAUSE_MS)
    return () => clearTimeout(timer)
  }, [draft])

  const history = useQuery(trpc.logs.queries.queryOptions())
  const onSuccess = (stored: Outputs['logs']['queries']): void =>
    void queryClient.setQueryData(trpc.logs.queries.queryKey(), stored)
  const readAgain = (): void => void history.refetch()
  const noting = useMutation(trpc.logs.noteQuery.mutationOptions({ onSuccess, onError: readAgain }))
  const saving = useMutation(trpc.logs.saveQuery.mutationOptions({ onSuccess, onError: showFailure }))
  const { saved = [], recent = [] } = history.isSuccess ? history.data : {}

  const fault = errorIn(query)
  const error = draft !== null ? null : fault ? { message: fault.wording, span: fault.span } : failure
  const storable = error || errorIn(text) ? '' : text.trim()
  const sections = [
    { title: t('logs.saved'), queries: saved },
    { title: t('logs.recent'), queries: recent.filter((used) => !saved.includes(used)) },
  ].filter(({ queries }) => queries.length > 0)

  return (
    <QueryBox
      device={device}
      text={text}
      error={error}
      onChange={setDraft}
      onCommit={() => {
        isTyping.current = false
        if (storable && storable !== recent[0]) noting.mutate({ query: storable })
      }}
    >
      <IconToggle
        icon={CaseSensitive}
        label={t('logs.matchCase')}
        isSelected={matchCase}
        onChange={(isOn) => navigate({ case: isOn ? 'on' : null })}
      />
      <IconToggle
        icon={Star}
        label={t('logs.save')}
        isDisabled={!storable}
        isSelected={saved.includes(storable)}
        onChange={(isSaved) => saving.mutate({ query: storable, saved: isSaved })}
      />
      <MenuTrigger onOpenChange={(isOpen) => isOpen && readAgain()}>
        <IconButton
          icon={history.error ? TriangleAlert : History}
          label={t(history.error ? 'logs.historyFailed' : 'logs.history')}
        />
        <Popover className="popover" placement="bottom end">
          <Menu
            className="options"
            renderEmptyState={() => (
              <p className="hint">{history.error ? messageOf(history.error) : t('logs.noHistory')}</p>
            )}
          >
            {sections.map(({ title, queries }) => (
              <MenuSection key={title}>
                <Header>{title}</Header>
                {queries.map((stored) => (
                  <MenuItem
                    key={stored}
                    className="option"
                    textValue={stored}
                    onAction={() => navigate({ query: stored }, 'push')}
                  >
                    <ColouredQuery query={stored} />
                  </MenuItem>
                ))}
              </MenuSection>
            ))}
          </Menu>
        </Popover>
      </MenuTrigger>
    </QueryBox>
  )
})
