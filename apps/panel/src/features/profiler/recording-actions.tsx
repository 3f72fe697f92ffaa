import { Download, Pencil, Trash2 } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { fetchArtifact } from '../../backend/artifacts.ts'
import { client } from '../../backend/client.ts'
import { navigate } from '../../routing/route.ts'
import { showFailure } from '../../shared/failures/failure-notice.tsx'
import { Field, FormDialog } from '../../shared/form-dialog.tsx'
import { Button, IconButton } from '../../ui/controls/button.tsx'
import { saveFile } from '../../ui/save-file.ts'
import { nameOf, type Recording } from './recordings.ts'

export function RecordingActions({ recording, onChange }: { recording: Recording; onChange(): void }): ReactElement {
  const { t } = useTranslation()
  const { id } = recording
  const [dialog, setDialog] = useState<'rename' | 'delete' | null>(null)
  const download = (format: 'json' | 'csv'): void =>
    void client.profiler.exportRecording
      .mutate({ id, format })
      .then(fetchArtifact)
      .then((content) => saveFile(content, `${recording.package}-${id}.${format}`), showFailure)

  return (
    <div className="button-group">
      {(['json', 'csv'] as const).map((format) => (
        <Button
          key={format}
          icon={Download}
          aria-label={t('profiler.export', { format: format.toUpperCase() })}
          onPress={() => download(format)}
        >
          {format.toUpperCase()}
        </Button>
      ))}
      <IconButton icon={Pencil} label={t('profiler.rename')} onPress={() => setDialog('rename')} />
      <IconButton
        icon={Trash2}
        label={t('profiler.delete')}
        isDisabled={recording.state === 'recording'}
        onPress={() => setDialog('delete')}
      />
      {dialog === 'rename' && (
        <FormDialog
          onClose={() => setDialog(null)}
          title={t('profiler.rename')}
          submitLabel={t('profiler.rename')}
          onSubmit={async (field) => {
            await client.profiler.labelRecording.mutate({ id, label: field('label') || undefined })
            setDialog(null)
            onChange()
          }}
        >
          <Field
            name="label"
            label={t('profiler.name')}
            hint=""
            placeholder=""
            defaultValue={recording.label ?? ''}
            isRequired={false}
            maxLength={200}
            autoFocus
          />
        </FormDialog>
      )}
      {dialog === 'delete' && (
        <FormDialog
          onClose={() => setDialog(null)}
          title={t('profiler.deleteRecording')}
          submitLabel={t('profiler.delete')}
          isDestructive
          onSubmit={async () => {
            await client.profiler.deleteRecording.mutate({ id })
            navigate({ recording: null, overlay: null })
            onChange()
          }}
        >
          <p>{t('profiler.deleteLoss', { name: nameOf(recording) })}</p>
        </FormDialog>
      )}
    </div>
  )
}
