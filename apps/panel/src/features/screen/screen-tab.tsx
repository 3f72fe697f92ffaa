import type { DeviceSummary } from '@droiddeck/core'
import { useQuery } from '@tanstack/react-query'
import { Camera, ChevronLeft, Circle, ScanSearch, Square } from 'lucide-react'
import { type CSSProperties, type MouseEvent, type ReactElement, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { client, trpc } from '../../backend/client.ts'
import { messageOf } from '../../backend/failure.ts'
import { useAction } from '../../shared/commands/actions.ts'
import { FailedState, showFailure } from '../../shared/failures/failure-notice.tsx'
import { stampedName } from '../../ui/content/format.ts'
import { Banner, LoadingState } from '../../ui/content/notice.tsx'
import { IconButton, IconToggle } from '../../ui/controls/button.tsx'
import { Choice } from '../../ui/controls/controls.tsx'
import { blobOfBase64, saveFile } from '../../ui/save-file.ts'
import { type Element, elementAt, hasArea, Inspector } from './inspector.tsx'
import { pointOf, useGestures, useSender } from './use-gestures.ts'
import { type Picture, usePicture } from './use-picture.ts'
import './screen.css'

const NAVIGATION = [
  { key: 'BACK', icon: ChevronLeft },
  { key: 'HOME', icon: Circle },
  { key: 'RECENTS', icon: Square },
] as const

/** It takes a new picture, since the one on the page may be from before the tab was hidden. */
async function saveScreenshot({ id, serial }: DeviceSummary, display: number): Promise<void> {
  const { png } = await client.screen.frame.query({ device: id, display, seen: null })
  // It is null only for a picture that has been seen.
  saveFile(blobOfBase64(png as string), `${stampedName(serial)}.png`)
}

function boxOf(
  { bounds: [left, top, right, bottom] }: Element,
  { width, height }: Pick<Picture, 'width' | 'height'>,
): CSSProperties {
  const percent = (share: number): string => `${100 * share}%`
  return { inset: [top / height, 1 - right / width, 1 - bottom / height, left / width].map(percent).join(' ') }
}

function Display({
  device,
  display,
  chooser,
}: {
  device: DeviceSummary
  display: number
  chooser: ReactElement | null
}): ReactElement {
  const { t } = useTranslation()
  const { picture, rate, problem } = usePicture(device.id, display)
  const send = useSender(device.id, display, picture)
  const gestures = useGestures(send)
  const [isInspecting, setInspecting] = useState(false)
  const [chosen, setChosen] = useState<Element>()
  const outline = useQuery({
    queryKey: ['screen', 'outline', device.id, display, isInspecting],
    queryFn: async ({ signal }) => ({
      ...(await client.screen.ui.mutate({ serial: device.serial, display }, { signal })),
      pictureHash: picture?.hash,
      size:
        picture &&
        (await client.screen.inputSize.query({
          device: device.id,
          display,
          picture: { width: picture.width, height: picture.height },
        })),
    }),
    // A secure window refuses pictures, and still has elements.
    enabled: isInspecting && (picture !== null || problem !== null),
    // uiautomator disturbs a running test, so it runs only when asked.
    staleTime: Infinity,
    gcTime: 0,
  })
  const save = (): void => void saveScreenshot(device, display).catch(showFailure)
  useAction('screen.save', save)
  const { elements = [], size } = outline.data ?? {}
  const pick = (event: MouseEvent): void => {
    const { x, y } = pointOf(event)
    if (size) setChosen(elementAt(elements, x * size.width, y * size.height))
  }
  return (
    <div className="screen">
      <div className="toolbar">
        {NAVIGATION.map(({ key, icon }) => (
          <IconButton
            key={key}
            icon={icon}
            repeats
            // Typing goes on to the device.
            preventFocusOnPress
            label={t(`screen.keys.${key}`)}
            onPress={() => send({ action: 'key', key })}
          />
        ))}
        <IconToggle icon={ScanSearch} label={t('screen.inspect')} isSelected={isInspecting} onChange={setInspecting} />
        <IconButton icon={Camera} label={t('screen.save')} isDisabled={!picture} preventFocusOnPress onPress={save} />
        {chooser}
        <span className="spacer" />
        {picture && rate !== null && (
          <span className="details">
            {t('screen.status', { width: picture.width, height: picture.height, rate: rate.toFixed(1) })}
          </span>
        )}
      </div>
      {problem && picture && <Banner tone="error">{messageOf(problem)}</Banner>}
      <div className="screen-body">
        <div className="stage">
          {picture ? (
            <div
              className="picture"
              role="application"
              aria-label={t('screen.picture')}
              // biome-ignore lint/a11y/noNoninteractiveTabindex: keys go to the device
              tabIndex={0}
              data-is-stale={problem !== null}
              style={{ '--aspect': picture.width / picture.height } as CSSProperties}
              {...(isInspecting ? { onClick: pick } : problem ? {} : gestures)}
            >
              <img src={`data:image/png;base64,${picture.png}`} alt="" draggable={false} />
              {isInspecting &&
                elements
                  .filter(hasArea)
                  .map((one) => (
                    <i key={one.ref} data-is-chosen={one === chosen} style={boxOf(one, size ?? picture)} />
                  ))}
            </div>
          ) : problem ? (
            <FailedState title={t('screen.failed')} error={problem} />
          ) : (
            <LoadingState />
          )}
        </div>
        {isInspecting && (
          <Inspector
            outline={outline}
            isOutdated={outline.data !== undefined && outline.data.pictureHash !== picture?.hash}
            chosen={chosen}
            onChoose={setChosen}
          />
        )}
      </div>
    </div>
  )
}

export default function ScreenTab({ device }: { device: DeviceSummary }): ReactElement {
  const { t } = useTranslation()
  const { data: displays = [] } = useQuery(trpc.screen.displays.queryOptions({ device: device.id }))
  const [wanted, setWanted] = useState(0)
  const display = displays.includes(wanted) ? wanted : 0
  const options = displays.map((id) => [String(id), t('screen.displayNumber', { id })] as const)
  const chooser = options[1] ? (
    <Choice
      label={t('screen.display')}
      value={String(display)}
      options={options}
      onChange={(id) => setWanted(Number(id))}
    />
  ) : null
  return <Display key={display} device={device} display={display} chooser={chooser} />
}
