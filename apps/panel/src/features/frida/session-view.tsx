import { useMutation } from '@tanstack/react-query'
import { OctagonX, Play, Plus, Unplug } from 'lucide-react'
import { Activity, type ReactElement, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { client } from '../../backend/client.ts'
import { messageText } from '../../i18n/backend-words.ts'
import { showFailure } from '../../shared/failures/failure-notice.tsx'
import { FormDialog } from '../../shared/form-dialog.tsx'
import { Banner } from '../../ui/content/notice.tsx'
import { Revealed } from '../../ui/content/revealed.tsx'
import { Button } from '../../ui/controls/button.tsx'
import { LoadForm } from './load-form.tsx'
import { ScriptView } from './script-view.tsx'
import type { Session, Setup } from './session.ts'
import { useClose } from './use-close.ts'

const TONES = { ended: 'muted', suspended: 'amber', attached: 'green' }

export function SessionState({ session }: { session: Session }): ReactElement {
  const { t } = useTranslation()
  const state = session.ended ? 'ended' : session.isSuspended ? 'suspended' : 'attached'
  return <span className={`badge ${TONES[state]}`}>{t(`frida.${state}`)}</span>
}

export function SessionView({ session, setup }: { session: Session; setup: Setup | undefined }): ReactElement {
  const { t } = useTranslation()
  const { id: sessionId, target, pid, alias, owner, isOwn, isSuspended, ended, scripts } = session
  /** A script's id, or null for the form. At first, the latest script. */
  const [chosen, setChosen] = useState<string | null>()
  const [isKilling, setIsKilling] = useState(false)
  const close = useClose(sessionId)
  const resume = useMutation({
    mutationFn: () => client.frida.control.mutate({ sessionId, action: 'resume' }),
    onError: showFailure,
  })
  const isUsable = isOwn && !ended
  const shown = isUsable && chosen === null ? undefined : (scripts.find(({ id }) => id === chosen) ?? scripts.at(-1))
  return (
    <>
      <header className="actions">
        <h2>
          <Revealed text={target} />
        </h2>
        <SessionState session={session} />
        <span className="details">{`pid ${pid} · ${alias}`}</span>
        <span className="spacer" />
        {isUsable && isSuspended && (
          <Button variant="primary" icon={Play} isPending={resume.isPending} onPress={() => resume.mutate()}>
            {t('frida.resume')}
          </Button>
        )}
        {isUsable && setup?.allowKill && (
          <Button icon={OctagonX} onPress={() => setIsKilling(true)}>
            {t('frida.kill')}
          </Button>
        )}
        <Button icon={Unplug} isPending={close.isPending} onPress={() => close.mutate()}>
          {t(ended ? 'common.dismiss' : 'frida.close')}
        </Button>
      </header>
      {ended && <Banner tone="warning">{messageText(ended)}</Banner>}
      {!ended && isSuspended && <Banner tone="info">{t('frida.suspendedHint')}</Banner>}
      {!ended && !isOwn && <Banner tone="info">{t('frida.ownedBy', { owner: messageText(owner) })}</Banner>}
      <fieldset className="segments" aria-label={t('frida.scripts')}>
        {scripts.map((script) => (
          <button key={script.id} type="button" aria-pressed={script === shown} onClick={() => setChosen(script.id)}>
            {script.template ? messageText(script.label) : t('frida.rawScript', { id: script.id.slice(-4) })}{' '}
            {script.ended && <span className="badge muted">{t('frida.ended')}</span>}
          </button>
        ))}
        {isUsable && (
          <button type="button" aria-pressed={!shown} onClick={() => setChosen(null)}>
            <Plus size={14} aria-hidden /> {t('frida.addScript')}
          </button>
        )}
      </fieldset>
      {isUsable && (
        <LoadForm
          sessionId={sessionId}
          isHidden={Boolean(shown)}
          mayWrite={setup?.capabilityProfile === 'full'}
          onLoaded={setChosen}
        />
      )}
      {scripts.map((script) => (
        <Activity key={script.id} mode={script === shown ? 'visible' : 'hidden'}>
          <ScriptView script={script} session={session} />
        </Activity>
      ))}
      {isKilling && (
        <FormDialog
          title={t('frida.killTitle', { target })}
          submitLabel={t('frida.kill')}
          isDestructive
          onClose={() => setIsKilling(false)}
          onSubmit={async () => {
            await client.frida.control.mutate({ sessionId, action: 'kill' })
            setIsKilling(false)
          }}
        >
          <p>{t('frida.killHint')}</p>
        </FormDialog>
      )}
    </>
  )
}
