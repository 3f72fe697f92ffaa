import { readFileSync } from 'node:fs'
import { FridaWorld, NODE_STAND_IN } from '../frida/stand-in/world.ts'
import { DroidDeck } from '../support/droiddeck.ts'
import { at, test as base, button, expect, expectAccessible, expectAccessibleDialog, rowWith } from './fixtures.ts'

const NOTES = 'com.example.notes'
const BANK = 'com.example.bank'

const test = base.extend({
  /** Opens the tab, with these Frida settings and the notes app running. */
  open: async ({ page }, use) => {
    await using cleanUp = new AsyncDisposableStack()
    const world = cleanUp.use(await FridaWorld.start())
    await use(async (frida) => {
      const deck = cleanUp.use(await DroidDeck.create({ settings: { frida: { modulePath: NODE_STAND_IN, ...frida } } }))
      Object.assign(deck.env, world.env)
      const pid = world.phone.launch(NOTES)
      await page.goto(at((await deck.serve()).url, 'tab=frida'))
      return { deck, phone: world.phone, pid }
    })
  },
})

const inRow = (page, text, name) => rowWith(page, text).getByRole('button', { name })
const events = (page) => page.getByRole('list', { name: 'Events' })
const choose = (page, script) => page.getByRole('combobox', { name: 'Script' }).selectOption(script)

test('attach, page through a template, load a script, call it, read and save its events, close', async ({
  page,
  open,
}) => {
  const { phone, pid } = await open({ capabilityProfile: 'full', targetAllowlist: [NOTES] })
  await expect(rowWith(page, BANK)).toContainText('Not allowed')
  await expectAccessible(page)
  await page.getByRole('searchbox').fill('no such app')
  await expect(page.getByText('Nothing was found')).toBeVisible()
  await page.getByRole('searchbox').fill('my app')
  await expect(rowWith(page, NOTES)).toBeVisible()
  await expect(rowWith(page, BANK)).toHaveCount(0)
  await inRow(page, NOTES, 'Attach').click()

  await choose(page, 'enumerate-java-classes')
  await button(page, 'Load').click()
  await expect(page.getByText('1 to 100 of 50,000')).toBeVisible()
  await button(page, 'Next page').click()
  await expect(page.getByText('101 to 200 of 50,000')).toBeVisible()
  await button(page, 'Unload').click()
  await expect(page.getByRole('group', { name: 'Scripts' })).toContainText('Ended')
  await button(page, 'Add a script').click()

  await choose(page, 'Your own script')
  await page.getByLabel('Source').fill('rpc.exports = {')
  await button(page, 'Load').click()
  await expect(page.getByRole('alert')).toContainText('SyntaxError')
  await page
    .getByLabel('Source')
    .fill('rpc.exports = { add(a, b) { send("<b>sum</b>"); console.warn(a); return a + b } }')
  await page.keyboard.press('Control+Enter')
  const call = async (name, args) => {
    await page.getByLabel('Export').fill(name)
    await page.getByLabel('Arguments').fill(args)
    await button(page, 'Call').click()
    return page.getByRole('list', { name: 'Calls' }).getByRole('listitem').first()
  }
  await expect(await call('add', '20, 22')).toHaveText('add(20, 22)42')
  await expect(await call('add', 'one')).toContainText('not JSON')
  await expect(await call('missing', '')).toContainText('missing')
  await expect(events(page).getByRole('listitem')).toHaveText([/#2console.warning: 20$/, /#1send: <b>sum<\/b>$/])
  await expectAccessible(page)
  const download = page.waitForEvent('download')
  await button(page, 'Save the buffer as JSON lines').click()
  const saved = readFileSync(await (await download).path(), 'utf8')
    .trim()
    .split('\n')
  expect(saved.map((line) => JSON.parse(line).payload)).toEqual(['<b>sum</b>', '20'])

  await button(page, 'Close session').click()
  await page.getByText('What was loaded').click()
  await expect(page.locator('pre')).toContainText('return a + b')
  await expect(events(page)).toContainText('sum')
  await page.getByRole('tabpanel').getByRole('button', { name: 'Dismiss' }).click()
  await expect(page.getByText('No sessions')).toBeVisible()
  expect(phone.processes.get(pid).sessions.size).toBe(0)
})

test('saved events say how many the buffer has dropped, and a double click on Close session keeps them', async ({
  page,
  open,
}) => {
  const { deck } = await open({ capabilityProfile: 'full', approvalMode: 'allow', eventBufferSize: 2 })
  const { sessionId } = await deck.call('frida_attach', { target: NOTES })
  await deck.call('frida_load_script', { sessionId, source: 'for (let i = 1; i <= 5; i++) send(i)' })
  await page.getByRole('list', { name: 'Sessions' }).getByRole('button').click()
  await button(page, 'Close session').click({ position: { x: 100, y: 14 } })
  await expect(page.getByRole('list', { name: 'Sessions' })).toContainText('Ended')
  await page.mouse.down({ clickCount: 2 })
  await page.mouse.up({ clickCount: 2 })

  await expect(page.getByText('no longer holds: 3.')).toBeVisible()
  const download = page.waitForEvent('download')
  await button(page, 'Save the buffer as JSON lines').click()
  const lines = readFileSync(await (await download).path(), 'utf8').trim()
  expect(lines.split('\n').map((line) => JSON.parse(line))).toMatchObject([
    { type: 'gap', droppedCount: 3 },
    { payload: 4 },
    { payload: 5 },
  ])
})

test("a template's form names a refused field by its label, in plain words", async ({ page, open }) => {
  await open({ capabilityProfile: 'templates' })
  await inRow(page, NOTES, 'Attach').click()
  await choose(page, 'trace-native')
  await page.getByLabel('Library').fill(' ')
  await page.getByLabel('Function').fill('open')
  for (const [count, problem] of [
    ['9', 'enter 8 or less.'],
    ['many', 'enter a whole number.'],
  ]) {
    await page.getByLabel('Arguments to show').fill(count)
    await page.keyboard.press('Enter')
    await expect(page.getByRole('alert')).toHaveText(`Library: fill this in. Arguments to show: ${problem}`)
  }
})

test('spawn, load, resume, and kill', async ({ page, open }) => {
  const { phone } = await open({ capabilityProfile: 'templates', allowKill: true })
  await inRow(page, BANK, 'Spawn').click()
  await expectAccessibleDialog(page)
  await page.getByRole('dialog').getByRole('button', { name: 'Spawn' }).click()
  await expect(page.getByRole('list', { name: 'Sessions' })).toContainText('Suspended')
  await choose(page, 'Your own script')
  await expect(page.getByText('need capabilityProfile: full')).toBeVisible()
  await choose(page, 'trace-java')
  await page.getByLabel('Class').fill('com.example.notes.Editor')
  await page.getByLabel('Method').fill('save')
  await button(page, 'Load').click()
  await expect(page.getByText('None yet')).toBeVisible()
  await button(page, 'Resume').click()
  await expect(events(page)).toContainText('Editor.save(java.lang.String)')

  const running = phone.processes.size
  await button(page, 'Kill').click()
  await expectAccessibleDialog(page)
  await page.getByRole('dialog').getByRole('button', { name: 'Kill' }).click()
  await expect(page.getByText('No sessions').or(page.getByText(/Its process (was killed|ended)/))).toBeVisible()
  expect(phone.processes.size).toBe(running - 1)
})

test('attaching to a process that has ended says so, and brings the list up to date', async ({ page, open }) => {
  const { phone, pid } = await open({ capabilityProfile: 'templates' })
  await expect(rowWith(page, NOTES)).toContainText(String(pid))
  phone.kill(pid)
  await inRow(page, NOTES, 'Attach').click()
  await expect(page.getByRole('alert')).toHaveText('That process has ended. Choose again from the list.')
  await expect(inRow(page, NOTES, 'Attach')).toHaveCount(0)
})

test("a person watches an agent's session and closes it, and the agent is told", async ({ page, open }) => {
  const { deck } = await open({ capabilityProfile: 'full', approvalMode: 'allow' })
  const { sessionId } = await deck.call('frida_attach', { target: NOTES })
  await deck.call('frida_load_script', { sessionId, source: 'send("from the agent")' })
  await page.getByRole('list', { name: 'Sessions' }).getByRole('button').click()
  await expect(events(page)).toContainText('from the agent')
  await expect(button(page, 'Call')).toHaveCount(0)
  await button(page, 'Close session').click()
  await expect(page.getByRole('list', { name: 'Sessions' })).toContainText('Ended')
  const refused = await deck.call('frida_load_script', { sessionId, template: 'enumerate-modules' })
  expect(JSON.stringify(refused)).toMatch(/HANDLE_ENDED.*A person closed it/)
})

test('what stands in the way is named: the profile, frida-server, a missing Frida', async ({ page, open }) => {
  const { phone } = await open({})
  await expect(page.getByText('This profile allows listing only')).toBeVisible()
  await expect(inRow(page, NOTES, 'Attach')).toBeDisabled()
  phone.server = 'missing'
  await button(page, 'Check again').click()
  await expect(page.getByRole('group', { name: 'Frida devices' })).toContainText('No frida-server')

  const { deck } = await open({ modulePath: undefined })
  await expect(page.getByText(`frida setup --data-dir ${deck.dataDir}`)).toBeVisible()
})
