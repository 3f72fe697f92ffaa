import { ArrowDownToLine, Columns2, Download, Eraser, FoldVertical, Pause, Search, WrapText } from 'lucide-react'
import { memo, type ReactElement } from 'react'
import { Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { IconButton, IconToggle } from '../../ui/button.tsx'
import { useSwitch } from '../../ui/preference.ts'
import type { ExportFormat } from './transfer.ts'

export const useWrapping = (): ReturnType<typeof useSwitch> => useSwitch('wrap', false)
export const useCompact = (): ReturnType<typeof useSwitch> => useSwitch('compact', false)
export const useFolding = (): ReturnType<typeof useSwitch> => useSwitch('fold', true)

export type LogAction = 'pause' | 'resume' | 'follow' | 'hold' | 'clear' | 'find' | ExportFormat

interface LogButtonsProps {
  hasPage: boolean
  canExport: boolean
  isPaused: boolean
  isFollowing: boolean
  onAction(action: LogAction): void
}

/** Takes no page, so that it is not drawn again for each frame of the log. */
export const LogButtons = memo(function LogButtons({
  hasPage,
  canExport,
  isPaused,
  isFollowing,
  onAction,
}: LogButtonsProps): ReactElement {
  const { t } = useTranslation()
  const [wraps, setWraps] = useWrapping()
  const [isCompact, setCompact] = useCompact()
  const [folds, setFolds] = useFolding()
  return (
    <div className="button-group">
      <IconToggle
        icon={Pause}
        label={t('logs.pause')}
        isDisabled={!hasPage}
        isSelected={isPaused}
        onChange={(pauses) => onAction(pauses ? 'pause' : 'resume')}
      />
      <IconToggle
        icon={ArrowDownToLine}
        label={t('logs.follow')}
        shortcut="End"
        isSelected={isFollowing}
        onChange={(follows) => onAction(follows ? 'follow' : 'hold')}
      />
      <IconButton icon={Eraser} label={t('logs.clear')} isDisabled={!hasPage} onPress={() => onAction('clear')} />
      <hr />
      <IconToggle icon={WrapText} label={t('logs.wrap')} isSelected={wraps} onChange={setWraps} />
      <IconToggle icon={FoldVertical} label={t('logs.fold')} isSelected={folds} onChange={setFolds} />
      <IconToggle icon={Columns2} label={t('logs.compact')} isSelected={isCompact} onChange={setCompact} />
      <hr />
      <IconButton icon={Search} label={t('logs.find')} shortcut="Ctrl+F" onPress={() => onAction('find')} />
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
