// What the demo device shows, and what a touch does there.
import type { InstalledPackage, Packages } from './packages.ts'
import { DEMO_APP, type DemoProcess, shareCrash, TITLES } from './script.ts'

/** What the screen needs of its device. */
interface ScreenDevice {
  readonly bootId: string
  readonly demoApp: DemoProcess | null
  readonly packages: Packages
  startApp(app: InstalledPackage): boolean
  holdStory(): void
  crashDemoApp(trace: string): void
}

const NATURAL = { width: 540, height: 1200 }
const LAUNCHER = 'com.android.launcher3'
const GREEN = '0a704e'
const INK = '1c2128'
const WHITE = 'ffffff'

export type Box = [left: number, top: number, width: number, height: number]

export interface View {
  kind: 'TextView' | 'Button' | 'EditText' | 'RecyclerView'
  id: string
  text: string
  box: Box
  fill: string
  ink: string
  isPassword?: boolean
  onTap?(): void
}

export interface Page {
  window: string
  fill: string
  views: View[]
}

export class Screen {
  /** In quarter turns. */
  rotation = 0
  isAtHome = false
  /** The id of the field that takes keys. */
  focus: string | null = null
  /** As during a video, or with a clock that ticks. */
  isMoving = false
  /** Whether a UI test, Appium or a dump is connected. Android takes one at a time. */
  isAutomated = false
  /** How often a dump has unbound the accessibility services that are on. */
  accessibilityOutages = 0
  readonly #systemSettings = new Map([
    ['accelerometer_rotation', '1'],
    ['user_rotation', '0'],
  ])
  readonly #secureSettings = new Map<string, string>()
  readonly settings: ReadonlyMap<string, Map<string, string>> = new Map([
    ['system', this.#systemSettings],
    ['secure', this.#secureSettings],
    ['global', new Map()],
  ])
  readonly #device: ScreenDevice
  /** The app's, which its process takes with it. */
  #state = { pid: 0, bootId: '', isEditing: false, scrolled: 0, values: new Map<string, string>() }

  constructor(device: ScreenDevice) {
    this.#device = device
  }

  get size(): typeof NATURAL {
    return this.rotation % 2 === 0 ? NATURAL : { width: NATURAL.height, height: NATURAL.width }
  }

  get page(): Page {
    const pid = this.#device.demoApp?.pid ?? 0
    const { bootId } = this.#device
    if (pid !== this.#state.pid || bootId !== this.#state.bootId) {
      this.#state = { pid, bootId, isEditing: false, scrolled: 0, values: new Map() }
      this.focus = null
    }
    return pid === 0 || this.isAtHome ? this.#home() : this.#state.isEditing ? this.#editor() : this.#list()
  }

  /**
   * UiAutomationConnection.java notes the display's rotation if auto-rotate is off, and on disconnecting stores that as
   * the user's choice. A client that is killed never gets there.
   */
  async whileAutomated<Result>(work: () => Promise<Result>): Promise<Result> {
    const frozenAt = this.#systemSettings.get('accelerometer_rotation') === '1' ? null : this.rotation
    if (this.#secureSettings.get('enabled_accessibility_services')) this.accessibilityOutages++
    this.isAutomated = true
    try {
      const result = await work()
      if (frozenAt !== null) this.#systemSettings.set('user_rotation', String(frozenAt))
      return result
    } finally {
      this.isAutomated = false
    }
  }

  tap(x: number, y: number): void {
    const isHit = ({ box: [left, top, width, height], onTap }: View): boolean =>
      onTap !== undefined && x >= left && x < left + width && y >= top && y < top + height
    this.#touched().views.findLast(isHit)?.onTap?.()
  }

  swipe(down: number): void {
    this.#touched()
    this.#state.scrolled = Math.min(TITLES.length - 1, Math.max(0, this.#state.scrolled - Math.round(down / 150)))
  }

  type(text: string): void {
    this.#edit((value) => value + text)
  }

  press(key: string): void {
    if (key === 'KEYCODE_DEL') this.#edit((value) => value.slice(0, -1))
    if (!['KEYCODE_BACK', 'KEYCODE_HOME', 'KEYCODE_APP_SWITCH'].includes(key)) return
    this.#touched()
    this.focus = null
    if (key === 'KEYCODE_BACK' && this.#state.isEditing && !this.isAtHome) this.#state.isEditing = false
    else this.isAtHome = key !== 'KEYCODE_APP_SWITCH' || !this.isAtHome
  }

  #touched(): Page {
    const { page } = this
    this.#device.holdStory()
    return page
  }

  #edit(change: (value: string) => string): void {
    this.#touched()
    const { values } = this.#state
    if (this.focus) values.set(this.focus, change(values.get(this.focus) ?? ''))
  }

  #home(): Page {
    const app = this.#device.packages.installed.get(DEMO_APP)
    const icon: View = {
      kind: 'TextView',
      id: 'icon',
      text: 'Notes',
      box: [44, 160, 150, 150],
      fill: GREEN,
      ink: WHITE,
    }
    const views = app ? [{ ...icon, onTap: () => void this.#device.startApp(app) }] : []
    return { window: `${LAUNCHER}/${LAUNCHER}.MainActivity`, fill: '1f3450', views }
  }

  #appPage(activity: string, title: string, views: View[]): Page {
    const bar: View = {
      kind: 'TextView',
      id: 'title',
      text: title,
      box: [0, 0, this.size.width, 110],
      fill: GREEN,
      ink: WHITE,
    }
    return { window: `${DEMO_APP}/${DEMO_APP}.${activity}`, fill: 'f1f3f4', views: [bar, ...views] }
  }

  #list(): Page {
    const { width, height } = this.size
    const rows = TITLES.slice(this.#state.scrolled).map(
      (text, row): View => ({
        kind: 'TextView',
        id: 'note',
        text,
        box: [20, 130 + row * 130, width - 40, 110],
        fill: WHITE,
        ink: INK,
        onTap: () => {
          this.#state.isEditing = true
          this.#state.values = new Map([['heading', text]])
        },
      }),
    )
    return this.#appPage('MainActivity', 'Notes', [
      { kind: 'RecyclerView', id: 'notes', text: '', box: [0, 110, width, height - 110], fill: 'f1f3f4', ink: INK },
      ...rows.filter(({ box }) => box[1] + box[3] <= height),
    ])
  }

  #editor(): Page {
    const { width, height } = this.size
    const field = (id: string, top: number): View => ({
      kind: 'EditText',
      id,
      text: this.#state.values.get(id) ?? '',
      box: [20, top, width - 40, 80],
      fill: this.focus === id ? 'dceafd' : WHITE,
      ink: INK,
      isPassword: id === 'passcode',
      onTap: () => {
        this.focus = id
      },
    })
    const label = (text: string, top: number): View => ({
      kind: 'TextView',
      id: 'label',
      text,
      box: [0, top, width, 50],
      fill: 'f1f3f4',
      ink: '59616e',
    })
    const share: View = { kind: 'Button', id: 'share', text: 'Share', box: [20, 430, 150, 80], fill: GREEN, ink: WHITE }
    return this.#appPage('EditorActivity', 'Edit note', [
      ...[label('Heading', 120), field('heading', 170), label('Passcode', 270), field('passcode', 320)],
      { ...share, onTap: () => this.#device.crashDemoApp(shareCrash) },
      {
        ...share,
        id: 'done',
        text: 'Done',
        box: [width - 170, height - 90, 150, 70],
        onTap: () => this.press('KEYCODE_BACK'),
      },
    ])
  }
}
