import { formatBytes } from '@droiddeck/android'
import type { DeviceSummary, KnownBuild } from '@droiddeck/core'
import { useMutation } from '@tanstack/react-query'
import { BadgeCheck, Undo2 } from 'lucide-react'
import { type ReactElement, useEffect, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { client } from '../../backend/client.ts'
import { navigate, useRouteParam } from '../../routing/route.ts'
import { FailureBanner, showFailure } from '../../shared/failures/failure-notice.tsx'
import { DataTable, type TableColumn } from '../../ui/content/data-table.tsx'
import { formatMoment } from '../../ui/content/format.ts'
import { Button, IconButton, IconToggle } from '../../ui/controls/button.tsx'
import { showToast } from '../../ui/overlays/toast.tsx'
import { useBuilds } from './app-calls.ts'
import { buildLabel } from './build-label.ts'
import { RollbackDialog } from './rollback-dialog.tsx'

function BuildName({ build }: { build: KnownBuild }): ReactElement {
  const { t } = useTranslation()
  return (
    <span className="build-name">
      {buildLabel(build)}
      {build.current && <span className="badge blue">{t('builds.current')}</span>}
      {build.good && <span className="badge green">{t('builds.good')}</span>}
      {build.rolledBack && <span className="badge muted">{t('builds.rolledBack')}</span>}
      {!build.kept && <span className="badge muted">{t('builds.notKept')}</span>}
    </span>
  )
}

interface BuildHistoryProps {
  device: DeviceSummary
  name: string
  isInstalled: boolean
}

export function BuildHistory({ device, name, isInstalled }: BuildHistoryProps): ReactElement {
  const { t } = useTranslation()
  const history = useBuilds(device, name)
  const { builds = [], target = null } = history.data ?? {}
  const [chosen, setChosen] = useState<KnownBuild | null>(null)
  const lastGood = builds.find(({ id }) => id === target?.id) ?? null
  const mark = useMutation({
    /** Without an id, the build on the device is marked. */
    mutationFn: async ({ id, isGood }: { id?: string; isGood: boolean }): Promise<unknown> =>
      id && !isGood
        ? client.builds.unmark.mutate({ device: device.id, package: name, id })
        : client.activity.ledger.mutate({ serial: device.serial, command: 'mark-good', package: name, id }),
    onError: showFailure,
  })

  // The Activity tab and the palette ask for the rollback dialog through the route.
  const isAsked = useRouteParam('rollback') !== null && history.isSuccess && !history.isFetching
  useEffect(() => {
    if (!isAsked) return
    navigate({ rollback: null })
    if (lastGood) setChosen(lastGood)
    else showToast(t('builds.noTarget'), 'error')
  }, [isAsked, lastGood, t])

  const columns: TableColumn<KnownBuild>[] = [
    { id: 'build', label: t('builds.build'), kind: 'main', cell: (build) => <BuildName build={build} /> },
    {
      id: 'time',
      label: t('activity.time'),
      kind: 'wide',
      cell: ({ origin, time }) => t(`builds.origin.${origin}`, { time: formatMoment(time) }),
    },
    { id: 'size', label: t('files.size'), kind: 'wide', cell: ({ bytes }) => formatBytes(bytes) },
    {
      id: 'actions',
      label: t('common.actions'),
      kind: 'actions',
      cell: (build) => (
        <>
          <IconToggle
            icon={BadgeCheck}
            label={t('builds.markGood')}
            isDisabled={!build.kept}
            isSelected={build.good}
            onChange={(isGood) => mark.mutate({ id: build.id, isGood })}
          />
          <IconButton
            icon={Undo2}
            label={t('builds.restore')}
            isDisabled={!build.kept || build.current}
            onPress={() => setChosen(build)}
          />
        </>
      ),
    },
  ]
  const isUnknown = isInstalled && history.isSuccess && !builds.some(({ current }) => current)
  return (
    <section>
      <h3>{t('builds.title')}</h3>
      <FailureBanner error={history.error} />
      {lastGood && target ? (
        <div className="actions with-text">
          <Button icon={Undo2} onPress={() => setChosen(lastGood)}>
            {t('builds.rollBack')}
          </Button>
          <span className="details">
            {t('builds.goesTo', { version: buildLabel(lastGood) })} {t(`builds.basis.${target.basis}`)}
          </span>
        </div>
      ) : (
        history.isSuccess && <p className="details">{t('builds.noTarget')}</p>
      )}
      {isUnknown && (
        <div className="actions with-text">
          <Button icon={BadgeCheck} isPending={mark.isPending} onPress={() => mark.mutate({ isGood: true })}>
            {t('builds.markInstalled')}
          </Button>
          <span className="details">{t('builds.unknown')}</span>
        </div>
      )}
      {builds.length > 0 && (
        <DataTable label={t('builds.title')} columns={columns} items={builds} keyOf={({ id }) => id} />
      )}
      {chosen && (
        <RollbackDialog
          device={device}
          build={chosen}
          basis={chosen.id === target?.id ? target.basis : null}
          onClose={() => setChosen(null)}
        />
      )}
    </section>
  )
}
