import { Trash2 } from 'lucide-react'
import { type KeyboardEvent, type ReactElement, useState } from 'react'
import { ListBox, ListBoxItem, type Selection } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { client } from '../../backend/client.ts'
import { navigate, routeParam } from '../../routing/route.ts'
import { shortcutOf } from '../../shared/commands/shortcuts.ts'
import { FormDialog } from '../../shared/form-dialog.tsx'
import { Button } from '../../ui/controls/button.tsx'
import { CheckBox } from '../../ui/controls/controls.tsx'
import { showToast } from '../../ui/overlays/toast.tsx'
import { IssueSummary, type ListedIssue } from './issue-list.tsx'

interface IssueSelectionProps {
  source: string
  issues: ListedIssue[]
  onDeleted(): void
  onLeave(): void
}

/** Only listed issues count as selected, so a search never hides one that would be deleted. */
export default function IssueSelection({
  source,
  issues: listed,
  onDeleted,
  onLeave,
}: IssueSelectionProps): ReactElement {
  const { t } = useTranslation()
  const [ids, setIds] = useState<ReadonlySet<string | number>>(new Set())
  // A crash that comes while the question is open changes neither the question nor what is deleted.
  const [asked, setAsked] = useState<ListedIssue[] | null>(null)
  // The list puts an issue first at each crash, which would move the rows under the pointer. New ones come last.
  const [order] = useState(() => listed.map(({ id }) => id))
  const placeOf = ({ id }: ListedIssue): number => (order.includes(id) ? order.indexOf(id) : order.length)
  const issues = listed.toSorted((a, b) => placeOf(a) - placeOf(b))
  const selected = issues.filter(({ id }) => ids.has(id))
  const select = (keys: Selection): void => setIds(keys === 'all' ? new Set(issues.map(({ id }) => id)) : keys)
  const ask = (): void => setAsked(selected.length > 0 ? selected : null)

  const onKeyDown = (event: KeyboardEvent): void => {
    const shortcut = shortcutOf('issues', event)
    if (shortcut === 'delete') ask()
    if (shortcut === 'leave') onLeave()
  }
  const deleteIssues = async (doomed: readonly string[]): Promise<void> => {
    await client.issues.delete.mutate({ source, ids: [...doomed] })
    if (doomed.includes(routeParam('issue') ?? '')) navigate({ issue: null, crash: null })
    showToast(t('crashes.deletedSeveral', { count: doomed.length }))
    onDeleted()
    onLeave()
  }

  return (
    <>
      <div className="issue-selection" onKeyDownCapture={onKeyDown}>
        <div className="toolbar">
          <CheckBox
            isSelected={selected.length === issues.length}
            onChange={(isAll) => select(isAll ? 'all' : new Set())}
          >
            {t('crashes.selectAll')}
          </CheckBox>
          <output className="details spacer">{t('crashes.selectedCount', { count: selected.length })}</output>
          <Button icon={Trash2} isDisabled={selected.length === 0} onPress={ask}>
            {t('crashes.delete')}
          </Button>
        </div>
        <ListBox
          className="choice-list issues"
          aria-label={t('crashes.issues')}
          selectionMode="multiple"
          escapeKeyBehavior="none"
          autoFocus="first"
          items={issues}
          selectedKeys={ids as Selection}
          onSelectionChange={select}
        >
          {(issue) => (
            <ListBoxItem className="choice-row" textValue={String(issue.title)}>
              <IssueSummary issue={issue} />
            </ListBoxItem>
          )}
        </ListBox>
      </div>
      {asked && (
        <FormDialog
          title={t('crashes.deleteSeveralTitle', { count: asked.length })}
          submitLabel={t('crashes.deleteSubmit')}
          isDestructive
          onClose={() => setAsked(null)}
          onSubmit={() => deleteIssues(asked.map(({ id }) => id))}
        >
          <p>{t('crashes.deleteSeveralLoss', { count: asked.reduce((sum, { totalCount }) => sum + totalCount, 0) })}</p>
        </FormDialog>
      )}
    </>
  )
}
