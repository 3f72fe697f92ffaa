import { X } from 'lucide-react'
import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import { Button } from '../../ui/button.tsx'
import { Banner } from '../../ui/notice.tsx'
import { Events } from './events.tsx'
import { ResultTable } from './result-table.tsx'
import { RpcConsole } from './rpc-console.tsx'
import type { Script, Session } from './session.ts'
import { useClose } from './use-close.ts'

export function ScriptView({ script, session }: { script: Script; session: Session }): ReactElement {
  const { t } = useTranslation()
  const { id, label, template, isPaged, ended } = script
  const unload = useClose(id)
  const isCallable = session.isOwn && !ended
  return (
    <>
      <div className="actions">
        <span className="details">{template ? t(`frida.templates.${template}`) : label}</span>
        <span className="spacer" />
        {!session.ended && (
          <Button variant="quiet" icon={X} isPending={unload.isPending} onPress={() => unload.mutate()}>
            {t(ended ? 'common.dismiss' : 'frida.unload')}
          </Button>
        )}
      </div>
      {ended && !session.ended && <Banner tone="warning">{ended}</Banner>}
      {session.isOwn && !template && <RpcConsole scriptId={id} isDisabled={!isCallable} />}
      {isCallable && isPaged ? <ResultTable scriptId={id} label={label} /> : <Events scriptId={id} />}
    </>
  )
}
