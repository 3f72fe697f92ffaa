// What a UI dump costs and disturbs on a real device, and how the tools keep that from their caller.
import { beforeEach, describe, expect, test, vi } from 'vitest'
import { ending, openPanel, startCore, startWithPhone } from '../../../../test/core.ts'
import { fastTime } from '../../../../test/fast-time.ts'

beforeEach(fastTime)

const NOTES = 'com.example.notes'
const ALLOWED = { approvalMode: { interact: 'allow' } }
const FIRST_NOTE = { action: 'tap', x: 100, y: 150 }
const NOWHERE = { action: 'tap', x: 5, y: 1100 }
const refOf = ({ elements }, name) => elements.find(({ id, label }) => id === name || label === name).ref

async function inApp(settings = ALLOWED, model = {}) {
  const core = await startWithPhone(settings, {}, { isInstant: false, ...model })
  const { device } = core
  device.startApp(device.packages.installed.get(NOTES))
  const sent = []
  device.intercept = (command) => void sent.push({ command, at: performance.now() })
  const sentLike = (start) => sent.filter(({ command }) => command.startsWith(start))
  return { ...core, screen: device.screen, sentLike }
}

describe('beside a UI test', () => {
  async function besideTest() {
    const core = await inApp()
    core.screen.isAutomated = true
    return core
  }

  test('a look names the cause', async () => {
    const { agent } = await besideTest()
    expect(await ending(agent('adb_ui'))).toMatchObject({
      code: 'UI_UNAVAILABLE',
      message: expect.stringContaining('Appium, Maestro or a UI test'),
    })
  })

  test("a tap lands, and uiautomator's crash is not its result", async () => {
    const { agent, screen } = await besideTest()
    const { crashes, problems } = await agent('adb_input', FIRST_NOTE)
    expect(screen.page.window).toContain('EditorActivity')
    expect(crashes).toEqual([])
    expect(problems).toEqual([expect.stringContaining('Appium')])
  })

  test('inputs leave uiautomator alone for a minute, and say so', async () => {
    const { agent, screen, sentLike } = await besideTest()
    await agent('adb_input', NOWHERE)
    const { problems } = await agent('adb_input', { action: 'text', text: 'milk' })
    expect(sentLike('uiautomator')).toHaveLength(1)
    expect(problems).toEqual([expect.stringContaining('Appium')])

    screen.isAutomated = false
    vi.advanceTimersByTime(60_000)
    expect((await agent('adb_input', NOWHERE)).screen).not.toBeNull()
  })

  test('a look that succeeds ends that pause', async () => {
    const { agent, screen } = await besideTest()
    await agent('adb_input', NOWHERE)
    screen.isAutomated = false
    await agent('adb_ui')
    expect((await agent('adb_input', NOWHERE)).problems).toEqual([])
  })

  test('a wait for a text does not crash uiautomator at every interval', async () => {
    const { agent, sentLike } = await besideTest()
    const wait = { condition: 'ui-text', pattern: 'Groceries', timeoutMs: 4000, intervalMs: 250 }
    expect(await agent('adb_wait_for', wait)).toMatchObject({ problem: expect.stringContaining('Appium') })
    expect(sentLike('uiautomator')).toHaveLength(1)
  })
})

describe('an input that needs no element', () => {
  test.each([FIRST_NOTE, { action: 'key', key: 'BACK' }, { action: 'swipe', x: 200, y: 600, toX: 200, toY: 450 }])(
    '%j is sent at once on a moving screen',
    async (input) => {
      const { agent, screen, sentLike } = await inApp()
      screen.isMoving = true
      const calledAt = performance.now()
      const call = agent('adb_input', input)
      await expect.poll(() => sentLike('input')).toHaveLength(1)
      screen.isMoving = false
      await call
      expect(sentLike('input')[0].at - calledAt).toBeLessThan(1000)
    },
  )

  test('does not wait for the look that follows an earlier one', async () => {
    const { agent, screen, sentLike } = await inApp()
    screen.isMoving = true
    const calls = [agent('adb_input', NOWHERE), agent('adb_input', NOWHERE)]
    await expect.poll(() => sentLike('input')).toHaveLength(2)
    screen.isMoving = false
    await Promise.all(calls)
    const [first, second] = sentLike('input')
    expect(second.at - first.at).toBeLessThan(1000)
  })

  test.each([24, 34])('is checked against the screen as it is rotated, on API %i', async (sdk) => {
    const { agent, screen } = await inApp(ALLOWED, { sdk })
    screen.rotation = 1
    expect((await ending(agent('adb_input', NOWHERE))).message).toContain('outside the screen, which is 1200×540')
  })

  test("says what changed since the caller's own last look", async () => {
    const { agent } = await inApp()
    await agent('adb_ui')
    expect((await agent('adb_input', FIRST_NOTE)).changes).toMatchObject({
      keepsRefs: false,
      windowBefore: expect.stringContaining('MainActivity'),
    })
  })

  test('does not tell a caller that refs hold which only another has seen', async () => {
    const { agent, call } = await inApp()
    await call('adb_ui')
    expect((await agent('adb_input', NOWHERE)).changes).toBeNull()
  })

  test('does not take a window that changed by itself for its own effect', async () => {
    const { agent, screen } = await inApp()
    await agent('adb_ui')
    screen.tap(100, 150)
    expect((await agent('adb_input', NOWHERE)).changes).toBeNull()
  })
})

describe('with auto-rotate off, and an app that turns the screen', () => {
  async function lockedUpright(settings = ALLOWED) {
    const core = await inApp(settings)
    const system = core.screen.settings.get('system').set('accelerometer_rotation', '0')
    core.screen.rotation = 1
    return { ...core, lockedRotation: () => system.get('user_rotation') }
  }

  test("a look leaves the user's rotation as it was", async () => {
    const { agent, lockedRotation, services } = await lockedUpright()
    expect((await agent('adb_ui')).rotation).toBe(1)
    expect(lockedRotation()).toBe('0')
    expect(services.store.all('SELECT * FROM leftovers')).toEqual([])
  })

  test('so does a look that fails', async () => {
    const { agent, lockedRotation, screen } = await lockedUpright()
    screen.isMoving = true
    expect((await ending(agent('adb_ui'))).message).toContain('keeps changing')
    expect(lockedRotation()).toBe('0')
  })

  test('the next DroidDeck puts it back, if this one cannot', async () => {
    const { agent, device, transport, dataDir, services, lockedRotation } = await lockedUpright()
    device.intercept = (command) => (command.includes(' put ') ? "cmd: Can't find service: settings\n" : undefined)
    expect((await ending(agent('adb_ui'))).message).toContain('could not be put back')
    await services.close()
    expect(lockedRotation()).toBe('1')

    device.intercept = null
    await startCore([transport], { dataDir })
    await expect.poll(lockedRotation).toBe('0')
  })

  test('the way back is stored before the dump starts', async () => {
    const { agent, device, services } = await lockedUpright()
    let stored = []
    device.intercept = (command) => {
      if (command.startsWith('uiautomator')) stored = services.store.all('SELECT command FROM leftovers')
    }
    await agent('adb_ui')
    expect(stored).toEqual([{ command: expect.stringContaining('"put","system","user_rotation","0"') }])
  })
})

test('two DroidDecks that look at once take turns', async () => {
  const { call, transport, dataDir } = await inApp()
  const other = await startCore([transport], { dataDir })
  const looks = await Promise.all([ending(call('adb_ui')), ending(other.call('adb_ui'))])
  expect(looks).toMatchObject([{ package: NOTES }, { package: NOTES }])
})

describe('with an accessibility service on', () => {
  const TALKBACK = 'com.google.android.marvin.talkback/.TalkBackService'
  const turnOn = (screen) => screen.settings.get('secure').set('enabled_accessibility_services', TALKBACK)
  const LOOKS = [
    ['adb_ui', {}],
    ['adb_wait_for', { condition: 'ui-text', pattern: 'Groceries' }],
    ['adb_input', { action: 'text', text: 'milk' }],
  ]

  test.each(LOOKS)("an agent's %s does not interrupt it until a person agrees", async (tool, input) => {
    const core = await inApp({})
    turnOn(core.screen)
    const panel = openPanel(core)
    const call = ending(core.agent(tool, input))
    await expect.poll(() => panel.pending, { timeout: 3000 }).toMatchObject([{ effect: 'interact' }])
    expect(JSON.stringify(panel.pending)).toContain(TALKBACK)
    expect(core.screen.accessibilityOutages).toBe(0)
    await panel.allow()
    expect(await call).not.toHaveProperty('code')
    expect(core.operations()).toMatchObject([{ tool, effect: 'interact', approval: 'allowed' }])
  })

  test.each(LOOKS)("an agent's %s is refused where interactions are", async (tool, input) => {
    const { agent, screen } = await inApp({ approvalMode: 'deny' })
    turnOn(screen)
    expect(await ending(agent(tool, input))).toMatchObject({ code: 'POLICY_DENIED' })
    expect(screen.accessibilityOutages).toBe(0)
  })

  test('a tap by ref is named for the person without a look', async () => {
    const core = await inApp({})
    const list = await core.agent('adb_ui')
    turnOn(core.screen)
    const panel = openPanel(core)
    const tap = core.agent('adb_input', { action: 'tap', ref: refOf(list, 'Groceries') })
    expect((await panel.question()).summary).toBe('Tap TextView "Groceries" #note')
    expect(core.screen.accessibilityOutages).toBe(0)
    await panel.allow()
    expect((await tap).screen.window).toContain('EditorActivity')
  })

  test('a wait that began before it was turned on stops looking', async () => {
    const { agent, screen } = await inApp({})
    const wait = ending(agent('adb_wait_for', { condition: 'ui-text', pattern: 'Never', timeoutMs: 10_000 }))
    await expect.poll(() => screen.isAutomated).toBe(true)
    turnOn(screen)
    expect(await wait).toMatchObject({ code: 'APPROVAL_STALE' })
    expect(screen.accessibilityOutages).toBe(0)
  })

  test("a look is not the agent's last action, from which a wait for a line begins", async () => {
    const { agent, screen } = await inApp()
    turnOn(screen)
    await agent('adb_app', { operation: 'launch', package: 'com.android.settings' })
    await agent('adb_ui')
    const wait = { condition: 'logcat-pattern', pattern: 'Start proc .*settings', timeoutMs: 0 }
    expect(await agent('adb_wait_for', wait)).toMatchObject({ matched: true })
  })

  test('a person looks without being asked', async () => {
    const { call, screen } = await inApp({ approvalMode: 'deny' })
    turnOn(screen)
    expect((await call('adb_ui')).total).toBe(7)
  })
})

describe('the lowest control', () => {
  async function inEditor(sdk) {
    const core = await inApp(ALLOWED, { sdk })
    core.screen.tap(100, 150)
    return { ...core, done: { action: 'tap', ref: refOf(await core.agent('adb_ui'), 'done') } }
  }

  test('has no place on Android 13, so a tap by ref advises a screenshot', async () => {
    const { agent, done } = await inEditor(33)
    const { message } = await ending(agent('adb_input', done))
    expect(message).toContain('Find it with adb_screenshot, and give x and y')
    expect(message).not.toContain('Scroll')
  })

  test('is not said to be at 0,0', async () => {
    const { agent } = await inEditor(33)
    expect(await agent('adb_ui', { query: 'Done' }, 'text')).toMatch(
      /#done \[tap\] at an unknown place.*adb_screenshot/s,
    )
  })

  test('is tapped by ref on Android 14', async () => {
    const { agent, done } = await inEditor(34)
    expect((await agent('adb_input', done)).screen.window).toContain('MainActivity')
  })
})
