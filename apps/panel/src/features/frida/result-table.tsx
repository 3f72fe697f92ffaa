import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { type ReactElement, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { client } from '../../backend/client.ts'
import { Loaded } from '../../shared/failures/query-state.tsx'
import { DataTable, type TableColumn } from '../../ui/content/data-table.tsx'
import { Revealed } from '../../ui/content/revealed.tsx'
import { PAGE_ROWS, Pager } from './pager.tsx'

type Item = Record<string, string | number | null>

interface Page {
  items: Item[]
  offset: number
  total: number
}

/** What an enumerate template lists. */
export function ResultTable({ scriptId, label }: { scriptId: string; label: string }): ReactElement {
  const { t } = useTranslation()
  const [offset, setOffset] = useState(0)
  const page = useQuery({
    queryKey: ['frida', 'page', scriptId, offset],
    queryFn: async ({ signal }) =>
      (await client.frida.rpc.mutate({ scriptId, exportName: 'run', args: [offset, PAGE_ROWS] }, { signal }))
        .result as Page,
    placeholderData: keepPreviousData,
    // Each is a call into the app, and a row of the ledger.
    refetchOnWindowFocus: false,
    staleTime: Infinity,
  })
  const columnOf = (id: string): TableColumn<Item> => ({
    id,
    label: id,
    kind: id === 'name' ? 'main' : id === 'path' ? 'wide' : undefined,
    cell: (item) => <Revealed text={String(item[id] ?? '')} />,
  })
  return (
    <Loaded query={page} failedTitle={t('frida.listFailed')}>
      {({ items, offset, total }) => (
        <>
          {items[0] && (
            <DataTable
              label={label}
              columns={Object.keys(items[0]).map(columnOf)}
              items={items}
              keyOf={(item) => `${scriptId} ${offset + items.indexOf(item)}`}
            />
          )}
          <Pager offset={offset} total={total} onMove={setOffset} />
        </>
      )}
    </Loaded>
  )
}
