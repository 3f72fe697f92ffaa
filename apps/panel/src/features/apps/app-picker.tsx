import type { DeviceSummary } from '@droiddeck/core'
import { useQuery } from '@tanstack/react-query'
import { ChevronDown, Package, X } from 'lucide-react'
import { type ReactElement, use, useRef, useState } from 'react'
import {
  Button,
  ComboBox,
  ComboBoxStateContext,
  Group,
  Input,
  ListBox,
  ListBoxItem,
  Popover,
} from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { trpc } from '../../backend/client.ts'
import { messageOf } from '../../backend/failure.ts'
import { navigate, useRouteParam } from '../../routing/route.ts'
import { useAction } from '../../shared/commands/actions.ts'
import { useOnChange } from '../../ui/state/use-on-change.ts'

const MAX_SUGGESTIONS = 200

/** React Aria opens the list at any change of the text, also the one that completes a typed name. */
function CloseWhenChosen({ app }: { app: string }): null {
  const list = use(ComboBoxStateContext)
  useOnChange(app, () => requestAnimationFrame(() => list?.setOpen(false)))
  return null
}

/** The app that every tab is scoped to. Any name can be typed, since an app may log before it is listed. */
export function AppPicker({ device }: { device: DeviceSummary }): ReactElement {
  const { t } = useTranslation()
  const app = useRouteParam('app') ?? ''
  const [typed, setTyped] = useState<string | null>(null)
  const names = useQuery(trpc.apps.names.queryOptions({ device: device.id }, { enabled: device.state === 'device' }))
  const matching = names.data?.filter((name) => name.toLowerCase().includes(typed?.trim().toLowerCase() ?? '')) ?? []
  const input = useRef<HTMLInputElement>(null)
  useAction('apps.choose', () => {
    input.current?.focus()
    input.current?.select()
  })
  const choose = (name: string): void => {
    setTyped(null)
    if (name !== app) navigate({ app: name }, 'push')
  }
  const commit = (): void => {
    const [only, another] = matching
    if (typed !== null) choose(typed.trim() !== '' && only && !another ? only : typed.trim())
  }

  return (
    <ComboBox
      className="app-picker"
      aria-label={t('apps.label')}
      allowsCustomValue
      allowsEmptyCollection
      menuTrigger="focus"
      items={matching.slice(0, MAX_SUGGESTIONS).map((id) => ({ id }))}
      value={typed === null && app ? app : null}
      inputValue={typed ?? app}
      onChange={(name) => name !== null && choose(String(name))}
      onOpenChange={(isOpen) => isOpen && device.state === 'device' && void names.refetch()}
    >
      <CloseWhenChosen app={app} />
      <Group className="picker">
        <Package size={14} aria-hidden />
        <Input
          ref={input}
          placeholder={t('apps.placeholder')}
          spellCheck={false}
          maxLength={500}
          onChange={(event) => setTyped(event.target.value)}
          onBlur={commit}
          onKeyDown={({ key, currentTarget }) => {
            if (key === 'Escape') setTyped(null)
            if (key === 'Enter' && !currentTarget.getAttribute('aria-activedescendant')) commit()
            // The next key is meant for the page. React Aria has to finish with this one first.
            if (key === 'Enter' || key === 'Escape') setTimeout(() => currentTarget.blur())
          }}
        />
        {app && (
          <Button slot={null} className="icon-button small" aria-label={t('apps.clear')} onPress={() => choose('')}>
            <X size={14} aria-hidden />
          </Button>
        )}
        <Button className="icon-button small" aria-label={t('apps.list')}>
          <ChevronDown size={14} aria-hidden />
        </Button>
      </Group>
      <Popover className="popover" placement="bottom start">
        <ListBox<{ id: string }>
          className="options"
          renderEmptyState={() => (
            <p className="hint">
              {names.error ? messageOf(names.error) : t(names.isFetching ? 'common.loading' : 'apps.none')}
            </p>
          )}
        >
          {({ id }) => <ListBoxItem className="option">{id}</ListBoxItem>}
        </ListBox>
      </Popover>
    </ComboBox>
  )
}
