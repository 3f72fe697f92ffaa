import type { DeviceSummary } from '@droiddeck/core'
import { useMutation, useQuery } from '@tanstack/react-query'
import { CircleStop, Flag, GitCompareArrows, Trash2 } from 'lucide-react'
import { type ReactElement, useEffect, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { client, type Outputs } from '../../backend/client.ts'
import { failureOf } from '../../backend/failure.ts'
import { FailedState } from '../../shared/failures/failure-notice.tsx'
import { Loaded } from '../../shared/failures/query-state.tsx'
import { Field, FormDialog } from '../../shared/form-dialog.tsx'
import { formatMoment } from '../../ui/content/format.ts'
import { Banner, EmptyState, LoadingState } from '../../ui/content/notice.tsx'
import { Button, IconButton } from '../../ui/controls/button.tsx'
import { LaunchButton } from '../apps/index.ts'
import { type Compared, Comparison } from './comparison.tsx'

type Listed = Extract<Outputs['profiler']['baseline'], { command: 'list' }>
type Baseline = Listed['baselines'][number]

const isNotRunning = (error: unknown): boolean => failureOf(error).code === 'PROCESS_NOT_RUNNING'

export function Baselines({ device, app }: { device: DeviceSummary; app: string }): ReactElement {
  const { t } = useTranslation()
  const { serial } = device
  const tool = client.profiler.baseline
  const query = useQuery({
    queryKey: ['baselines', app, device.simulated],
    queryFn: async () =>
      ((await tool.mutate({ command: 'list', serial, package: app })) as Listed).baselines.toReversed(),
  })
  const comparing = useMutation({
    mutationFn: async (id: string) => (await tool.mutate({ command: 'compare', serial, id })) as Compared,
  })
  // It may also have been deleted by an agent, or in another window.
  const isDeleted = !comparing.isIdle && query.data?.every(({ id }) => id !== comparing.variables)
  const { reset } = comparing
  useEffect(() => {
    if (isDeleted) reset()
  }, [isDeleted, reset])
  const [dialog, setDialog] = useState<'save' | Baseline | null>(null)

  const done = (): void => {
    setDialog(null)
    void query.refetch()
  }
  const row = (baseline: Baseline): ReactElement => (
    <li key={baseline.id} aria-current={baseline.id === comparing.variables}>
      <div>
        <strong>{baseline.label}</strong>
        <span className="details">
          {[formatMoment(baseline.createdAt), baseline.device, ...(baseline.tags ?? [])].join(' · ')}
        </span>
      </div>
      <Button icon={GitCompareArrows} isDisabled={comparing.isPending} onPress={() => comparing.mutate(baseline.id)}>
        {t('profiler.compare')}
      </Button>
      <IconButton icon={Trash2} label={t('profiler.delete')} onPress={() => setDialog(baseline)} />
    </li>
  )
  return (
    <div className="baselines">
      <div className="baseline-list">
        <div className="toolbar">
          <Button variant="primary" icon={Flag} onPress={() => setDialog('save')}>
            {t('profiler.saveBaseline')}
          </Button>
        </div>
        <Loaded query={query} failedTitle={t('profiler.baselinesFailed')}>
          {(baselines) =>
            baselines[0] ? (
              <ul aria-label={t('profiler.views.baselines')}>{baselines.map(row)}</ul>
            ) : (
              <EmptyState icon={Flag} title={t('profiler.noBaselines')}>
                {t('profiler.baselineHint')}
              </EmptyState>
            )
          }
        </Loaded>
      </div>
      <div className="comparison">
        {comparing.isPending && <LoadingState title={t('profiler.measuring')} />}
        {isNotRunning(comparing.error) && (
          <EmptyState
            icon={CircleStop}
            title={t('profiler.stopped', { app })}
            actions={<LaunchButton device={device} app={app} onLaunched={comparing.reset} />}
          >
            {t('profiler.launchToCompare')}
          </EmptyState>
        )}
        {comparing.error && !isNotRunning(comparing.error) && (
          <FailedState
            title={t('profiler.compareFailed')}
            error={comparing.error}
            onRetry={() => comparing.mutate(comparing.variables)}
          />
        )}
        {comparing.data && <Comparison compared={comparing.data} />}
        {comparing.isIdle && query.data?.[0] && (
          <EmptyState icon={GitCompareArrows} title={t('profiler.chooseBaseline')}>
            {t('profiler.compareHint')}
          </EmptyState>
        )}
      </div>
      {dialog === 'save' && (
        <FormDialog
          onClose={() => setDialog(null)}
          title={t('profiler.saveBaseline')}
          submitLabel={t('profiler.save')}
          remedy={(error, forget) =>
            isNotRunning(error) && (
              <Banner tone="warning" actions={<LaunchButton device={device} app={app} onLaunched={forget} />}>
                {t('profiler.launchToSave', { app })}
              </Banner>
            )
          }
          onSubmit={(field, signal) =>
            tool
              .mutate({ command: 'save', serial, package: app, label: field('label') || undefined }, { signal })
              .then(done)
          }
        >
          <Field
            name="label"
            label={t('profiler.name')}
            hint={t('profiler.baselineHint')}
            placeholder={t('profiler.labelDefault')}
            isRequired={false}
            maxLength={200}
            autoFocus
          />
        </FormDialog>
      )}
      {dialog && dialog !== 'save' && (
        <FormDialog
          onClose={() => setDialog(null)}
          title={t('profiler.deleteBaseline')}
          submitLabel={t('profiler.delete')}
          isDestructive
          onSubmit={() => tool.mutate({ command: 'delete', id: dialog.id }).then(done)}
        >
          <p>{t('profiler.deleteLoss', { name: dialog.label })}</p>
        </FormDialog>
      )}
    </div>
  )
}
