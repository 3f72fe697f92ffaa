import { useQuery } from '@tanstack/react-query'
import { X } from 'lucide-react'
import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import { trpc } from '../../backend/client.ts'
import { messageText } from '../../i18n/backend-words.ts'
import { Banner } from '../../ui/content/notice.tsx'
import { Button } from '../../ui/controls/button.tsx'
import { Events } from './events.tsx'
import { ResultTable } from './result-table.tsx'
import { RpcConsole } from './rpc-console.tsx'
import type { Script, Session } from './session.ts'
import { useClose } from './use-close.ts'

function Source({ scriptId }: { scriptId: string }): ReactElement {
  const { t } = useTranslation()
  const { data } = useQuery(trpc.frida.source.queryOptions({ scriptId }, { staleTime: Infinity }))
  return (
    <details>
      <summary>{t('frida.showSource')}</summary>
      <pre>{data}</pre>
    </details>
  )
}

export function ScriptView({ script, session }: { script: Script; session: Session }): ReactElement {
  const { t } = useTranslation()
  const { id, label, template, isPaged, ended } = script
  const unload = useClose(id)
  const isCallable = session.isOwn && !ended
  return (
    <>
      <div className="actions">
        <span className="details">{template ? t(`frida.templates.${template}`) : messageText(label)}</span>
        <span className="spacer" />
        {!session.ended && (
          <Button variant="quiet" icon={X} isPending={unload.isPending} onPress={() => unload.mutate()}>
            {t(ended ? 'common.dismiss' : 'frida.unload')}
          </Button>
        )}
      </div>
      {ended && !session.ended && <Banner tone="warning">{messageText(ended)}</Banner>}
      {!template && <Source scriptId={id} />}
      {session.isOwn && !template && <RpcConsole scriptId={id} isDisabled={!isCallable} />}
      {session.isOwn && isPaged ? <ResultTable scriptId={id} label={messageText(label)} /> : <Events scriptId={id} />}
    </>
  )
}
