import {
  ArrowDownToLine,
  CalendarClock,
  Columns2,
  Download,
  Eraser,
  FoldVertical,
  Pause,
  Search,
  WrapText,
} from 'lucide-react'
import { memo, type ReactElement } from 'react'
import { Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { requestAction, useAction } from '../../shared/commands/actions.ts'
import { SHORTCUTS } from '../../shared/commands/shortcuts.ts'
import { useShortcuts } from '../../shared/commands/use-shortcuts.ts'
import { IconButton, IconToggle } from '../../ui/controls/button.tsx'
import { type Switch, useSwitch } from '../../ui/state/preference.ts'
import type { ExportFormat } from './log-calls.ts'

export const useWrapping = (): Switch => useSwitch('wrap', false)
export const useCompact = (): Switch => useSwitch('compact', false)
export const useFolding = (): Switch => useSwitch('fold', true)

export type LogAction = 'pause' | 'resume' | 'follow' | 'hold' | 'clear' | 'find' | 'time' | ExportFormat

interface LogButtonsProps {
  /** False for a file or a device that is gone, in which there is nothing to pause, follow or clear for. */
  canGrow: boolean
  hasPage: boolean
  hasTimes: boolean
  canExport: boolean
  isPaused: boolean
  isFollowing: boolean
  onAction(action: LogAction): void
}

/** Takes no page, so that it is not drawn again for each frame of the log. */
export const LogButtons = memo(function LogButtons({
  canGrow,
  hasPage,
  hasTimes,
  canExport,
  isPaused,
  isFollowing,
  onAction,
}: LogButtonsProps): ReactElement {
  const { t } = useTranslation()
  const [wraps, setWraps] = useWrapping()
  const [isCompact, setCompact] = useCompact()
  const [folds, setFolds] = useFolding()
  useAction('logs.find', () => onAction('find'))
  useAction('logs.time', () => onAction('time'), hasTimes)
  useAction('logs.pause', () => onAction(isPaused ? 'resume' : 'pause'), canGrow && hasPage)
  useAction('logs.clear', () => onAction('clear'), canGrow && hasPage)
  useAction('logs.export', () => onAction('threadtime'), canExport)
  useShortcuts('logcat', (id) => (id === 'wrap' ? setWraps(!wraps) : requestAction(`logs.${id}`)))
  return (
    <div className="button-group">
      {canGrow && (
        <>
          <IconToggle
            icon={Pause}
            label={t('logs.pause')}
            shortcut={SHORTCUTS.logcat.pause}
            isDisabled={!hasPage}
            isSelected={isPaused}
            onChange={(pauses) => onAction(pauses ? 'pause' : 'resume')}
          />
          <IconToggle
            icon={ArrowDownToLine}
            label={t('logs.follow')}
            shortcut={SHORTCUTS.log.end}
            isSelected={isFollowing}
            onChange={(follows) => onAction(follows ? 'follow' : 'hold')}
          />
          <IconButton
            icon={Eraser}
            label={t('logs.clear')}
            shortcut={SHORTCUTS.logcat.clear}
            isDisabled={!hasPage}
            onPress={() => onAction('clear')}
          />
          <hr />
        </>
      )}
      <IconToggle
        icon={WrapText}
        label={t('logs.wrap')}
        shortcut={SHORTCUTS.logcat.wrap}
        isSelected={wraps}
        onChange={setWraps}
      />
      <IconToggle icon={FoldVertical} label={t('logs.fold')} isSelected={folds} onChange={setFolds} />
      <IconToggle icon={Columns2} label={t('logs.compact')} isSelected={isCompact} onChange={setCompact} />
      <hr />
      <IconButton
        icon={Search}
        label={t('logs.find')}
        shortcut={SHORTCUTS.find.open}
        onPress={() => onAction('find')}
      />
      {hasTimes && (
        <IconButton
          icon={CalendarClock}
          label={t('logs.time.title')}
          shortcut={SHORTCUTS.logcat.time}
          onPress={() => onAction('time')}
        />
      )}
      <MenuTrigger>
        <IconButton icon={Download} label={t('logs.export')} isDisabled={!canExport} />
        <Popover className="popover" placement="bottom end">
          <Menu className="options">
            <MenuItem className="option" onAction={() => onAction('threadtime')}>
              {t('logs.exportText')}
            </MenuItem>
            <MenuItem className="option" onAction={() => onAction('jsonl')}>
              {t('logs.exportJson')}
            </MenuItem>
          </Menu>
        </Popover>
      </MenuTrigger>
    </div>
  )
})
