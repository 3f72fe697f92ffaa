import { shownText } from '../device/draw.ts'
import type { Screen, View } from '../device/screen.ts'
import { lines, type Program, withVerbs } from './program.ts'

function hierarchyOf({ page, size, rotation, focus }: Screen): string {
  const [app] = page.window.split('/')
  const node = (attributes: object): string =>
    Object.entries({ package: app, enabled: true, ...attributes })
      .map(([name, value]) => `${name}="${String(value).replace(/[&<>"\n\t]/g, (char) => `&#${char.charCodeAt(0)};`)}"`)
      .join(' ')
  const leaf = (view: View): string => {
    const { kind, id, box, isPassword = false, onTap } = view
    const [left, top, width, height] = box
    return `<node ${node({
      ...{ text: shownText(view), 'resource-id': `${app}:id/${id}`, class: `android.widget.${kind}` },
      ...{
        clickable: Boolean(onTap),
        scrollable: kind === 'RecyclerView',
        focused: id === focus,
        password: isPassword,
      },
      bounds: `[${left},${top}][${left + width},${top + height}]`,
    })} />`
  }
  const root = node({ class: 'android.widget.FrameLayout', bounds: `[0,0][${size.width},${size.height}]` })
  return `<?xml version='1.0' encoding='UTF-8' standalone='yes' ?><hierarchy rotation="${rotation}"><node ${root}>${page.views.map(leaf).join('')}</node></hierarchy>`
}

const acting =
  (act: (screen: Screen, args: string[]) => void): Program =>
  (args, { device }) => {
    act(device.screen, args)
    return ''
  }

const windows: Program = (_, { device }) => {
  const titles = [...(device.vitals.dialog ? [device.vitals.dialog] : []), device.screen.page.window]
  return lines([
    `  mCurrentFocus=Window{a0 u0 ${titles[0]}}`,
    'WINDOW MANAGER WINDOWS (dumpsys window windows)',
    ...titles.flatMap((title, index) => [`  Window #${index} Window{a${index} u0 ${title}}:`, '    isVisible=true']),
  ])
}

export const SCREEN_DUMPS: Record<string, Program> = { window: windows }

export const SCREEN_PROGRAMS: Record<string, Program> = {
  uiautomator: withVerbs({
    dump([path = '/sdcard/window_dump.xml'], { device }) {
      const [xml, said] = [hierarchyOf(device.screen), `UI hierchary dumped to: ${path}\n`]
      if (path === '/dev/tty') return xml + said
      device.storage.write(path, Buffer.from(xml))
      return said
    },
  }),
  input: withVerbs({
    tap: acting((screen, [x, y]) => screen.tap(Number(x), Number(y))),
    swipe: acting((screen, [, y, , toY]) => screen.swipe(Number(toY) - Number(y))),
    text: acting((screen, [text = '']) => screen.type(text.replaceAll('%s', ' '))),
    keyevent: acting((screen, [key = '']) => screen.press(key)),
  }),
  wm: withVerbs({
    size(_, { device: { screen } }) {
      const { width, height } = screen.size
      return `Physical size: ${Math.min(width, height)}x${Math.max(width, height)}\n`
    },
  }),
}
