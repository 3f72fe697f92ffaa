import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import { client } from '../../backend/client.ts'
import { navigate } from '../../routing/route.ts'
import { Field, FormDialog } from '../../shared/form-dialog.tsx'
import { parseArgs } from './json-args.ts'

interface SpawnDialogProps {
  alias: string
  /** Empty, to ask for a program. */
  app: string
  onClose(): void
}

export function SpawnDialog({ alias, app, onClose }: SpawnDialogProps): ReactElement {
  const { t } = useTranslation()
  return (
    <FormDialog
      title={app ? t('frida.spawnTitle', { app }) : t('frida.spawnOther')}
      submitLabel={t('frida.spawn')}
      isDestructive={app !== ''}
      onClose={onClose}
      onSubmit={async (field, signal) => {
        const wish = { device: alias, program: app || field('program'), argv: parseArgs<string>(field('argv')) }
        const { sessionId } = await client.frida.spawn.mutate(wish, { signal })
        onClose()
        navigate({ session: sessionId }, 'push')
      }}
    >
      <p>{t('frida.spawnHint')}</p>
      {!app && (
        <>
          <Field
            autoFocus
            name="program"
            label={t('frida.program')}
            hint={t('frida.programHint')}
            placeholder="com.example.app"
          />
          <Field
            name="argv"
            isRequired={false}
            label={t('frida.arguments')}
            hint={t('frida.argvHint')}
            placeholder='"-v", "a b"'
          />
        </>
      )}
    </FormDialog>
  )
}
