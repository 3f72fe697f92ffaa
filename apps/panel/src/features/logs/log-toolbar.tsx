import { ArrowDownToLine, Download, Eraser, FoldVertical, Pause, Search, WrapText } from 'lucide-react'
import type { ReactElement } from 'react'
import { Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { go } from '../../frame/place.ts'
import { IconButton, IconToggle } from '../../ui/button.tsx'
import { useSwitch } from '../../ui/preference.ts'
import type { Export } from './transfer.ts'
import type { LogPage } from './use-log-page.ts'
import type { LogPositionControls } from './use-log-position.ts'

export const useWrapping = (): ReturnType<typeof useSwitch> => useSwitch('wrap', false)
export const useFolding = (): ReturnType<typeof useSwitch> => useSwitch('fold', true)

interface LogButtonsProps {
  page: LogPage | null
  /** Whether the page answers the query in the box. */
  isCurrent: boolean
  position: LogPositionControls
  exporting: Export
  onFind(): void
}

export function LogButtons({ page, isCurrent, position, exporting, onFind }: LogButtonsProps): ReactElement {
  const { t } = useTranslation()
  const [wraps, setWraps] = useWrapping()
  const [folds, setFolds] = useFolding()
  const isPaused = position.frozenAt !== null
  const clear = (): void => {
    position.follow()
    if (page) go({ after: `${page.ring}:${page.lastSeq}`, line: null })
  }
  return (
    <div className="button-group">
      <IconToggle
        icon={Pause}
        label={t('logs.pause')}
        isDisabled={!page}
        isSelected={isPaused}
        onChange={(pauses) => position.update({ frozenAt: pauses ? (page?.lastSeq ?? 0) : null })}
      />
      <IconToggle
        icon={ArrowDownToLine}
        label={t('logs.follow')}
        shortcut="End"
        isSelected={position.target.at === 'end' && !isPaused}
        onChange={(follows) =>
          follows ? position.follow() : position.update({ target: { at: { seq: page?.lastSeq ?? 0 }, align: 'keep' } })
        }
      />
      <IconButton icon={Eraser} label={t('logs.clear')} isDisabled={!page} onPress={clear} />
      <hr />
      <IconToggle icon={WrapText} label={t('logs.wrap')} isSelected={wraps} onChange={setWraps} />
      <IconToggle icon={FoldVertical} label={t('logs.fold')} isSelected={folds} onChange={setFolds} />
      <hr />
      <IconButton icon={Search} label={t('logs.find')} shortcut="Ctrl+F" onPress={onFind} />
      <MenuTrigger>
        <IconButton icon={Download} label={t('logs.export')} isDisabled={!isCurrent || exporting.progress !== null} />
        <Popover className="popover" placement="bottom end">
          <Menu className="options">
            <MenuItem className="option" onAction={() => page && exporting.start(page.view, 'threadtime')}>
              {t('logs.exportText')}
            </MenuItem>
            <MenuItem className="option" onAction={() => page && exporting.start(page.view, 'jsonl')}>
              {t('logs.exportJson')}
            </MenuItem>
          </Menu>
        </Popover>
      </MenuTrigger>
    </div>
  )
}
