import { type ReactElement, type ReactNode, useState } from 'react'
import { Cell, Column, Row, type SortDescriptor, Table, TableBody, TableHeader } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { Button } from '../controls/button.tsx'

const PAGE_ROWS = 200
const COLLATOR = new Intl.Collator(undefined, { numeric: true })

export interface TableColumn<Item> {
  id: string
  label: string
  /** `main` takes the spare width and names the row. `wide` is hidden on a narrow screen. */
  kind?: 'main' | 'number' | 'wide' | 'actions'
  cell(item: Item): ReactNode
  sortBy?(item: Item): string | number
}

interface DataTableProps<Item> {
  label: string
  columns: readonly TableColumn<Item>[]
  items: readonly Item[]
  keyOf(item: Item): string | number
  /** Called for a click on a row, or Enter. */
  onOpen?(item: Item): void
  /** Which rows `onOpen` is for. By default, all. */
  opens?(item: Item): boolean
  currentKey?: string | null
  footer?: ReactNode
  /** The table takes the focus when it appears, if no control has it. */
  takesFocus?: boolean
}

function takeFocus(table: HTMLElement | null): void {
  // The table's rows come one render later.
  requestAnimationFrame(() => document.activeElement?.matches('body, main') && table?.focus())
}

export function DataTable<Item>({
  label,
  columns,
  items,
  keyOf,
  onOpen,
  opens = () => onOpen !== undefined,
  currentKey,
  footer,
  takesFocus,
}: DataTableProps<Item>): ReactElement {
  const { t } = useTranslation()
  const [shown, setShown] = useState(PAGE_ROWS)
  const [sort, setSort] = useState<SortDescriptor>()
  const sortBy = columns.find(({ id }) => id === sort?.column)?.sortBy
  const compare = (a: string | number, b: string | number): number =>
    (sort?.direction === 'descending' ? -1 : 1) *
    (typeof a === 'number' ? a - Number(b) : COLLATOR.compare(a, String(b)))
  const sorted = sortBy ? items.toSorted((a, b) => compare(sortBy(a), sortBy(b))) : items
  return (
    <div className="data-table">
      <Table ref={takesFocus ? takeFocus : undefined} aria-label={label} sortDescriptor={sort} onSortChange={setSort}>
        <TableHeader>
          {columns.map(({ id, label, kind, sortBy }) => (
            <Column
              key={id}
              id={id}
              className={kind ?? ''}
              isRowHeader={kind === 'main'}
              allowsSorting={Boolean(sortBy)}
            >
              <span className={kind === 'actions' ? 'visually-hidden' : undefined}>{label}</span>
            </Column>
          ))}
        </TableHeader>
        <TableBody>
          {sorted.slice(0, shown).map((item) => (
            <Row
              key={keyOf(item)}
              id={keyOf(item)}
              textValue={String(keyOf(item))}
              className={[opens(item) && 'opens', keyOf(item) === currentKey && 'current'].filter(Boolean).join(' ')}
              onAction={opens(item) ? () => onOpen?.(item) : undefined}
            >
              {columns.map(({ id, kind, cell }) => (
                <Cell key={id} className={kind ?? ''}>
                  {cell(item)}
                </Cell>
              ))}
            </Row>
          ))}
        </TableBody>
      </Table>
      <div className="table-footer">
        {items.length > shown ? (
          <Button onPress={() => setShown(shown + PAGE_ROWS)}>
            {t('common.showMore', { count: items.length - shown })}
          </Button>
        ) : (
          footer
        )}
      </div>
    </div>
  )
}
