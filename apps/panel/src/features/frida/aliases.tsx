import { RefreshCw } from 'lucide-react'
import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import { messageText } from '../../i18n/backend-words.ts'
import { navigate, useRouteParam } from '../../routing/route.ts'
import { Banner } from '../../ui/content/notice.tsx'
import { Button } from '../../ui/controls/button.tsx'
import type { Setup } from './session.ts'
import { Targets } from './targets.tsx'

interface AliasesProps {
  setup: Setup
  isChecking: boolean
  onCheck(): void
}

export function Aliases({ setup, isChecking, onCheck }: AliasesProps): ReactElement {
  const { t } = useTranslation()
  const wanted = useRouteParam('alias')
  const { devices, version, capabilityProfile } = setup
  const shown = devices.find(({ alias }) => alias === wanted) ?? devices.find(({ isDefault }) => isDefault)
  return (
    <>
      <header className="actions">
        <h2>{t('frida.newSession')}</h2>
        <span className="details">{t('frida.setup', { version, profile: capabilityProfile })}</span>
        <span className="spacer" />
        <Button icon={RefreshCw} isPending={isChecking} onPress={onCheck}>
          {t('frida.check')}
        </Button>
      </header>
      <fieldset className="segments" aria-label={t('frida.devices')}>
        {devices.map(({ alias, state }) => (
          <button key={alias} type="button" aria-pressed={alias === shown?.alias} onClick={() => navigate({ alias })}>
            {alias}{' '}
            <span className={`badge ${state === 'ready' ? 'green' : 'amber'}`}>{t(`frida.states.${state}`)}</span>
          </button>
        ))}
      </fieldset>
      {shown?.diagnosis && <Banner tone="warning">{messageText(shown.diagnosis)}</Banner>}
      {capabilityProfile === 'discovery' && <Banner tone="info">{t('frida.discoveryOnly')}</Banner>}
      {/* Without frida-server, Frida still lists a phone's apps, and then knows its system. */}
      {shown?.os && (
        <Targets
          key={shown.alias}
          alias={shown.alias}
          mayKill={setup.allowKill}
          hasApps={shown.kind !== 'local'}
          mayOpen={capabilityProfile !== 'discovery' && shown.state === 'ready'}
        />
      )}
    </>
  )
}
