import { writeFileSync } from 'node:fs'
import { text } from 'node:stream/consumers'
import { APP, entry, fromActivityManager } from '../support/entries.ts'
import { button, clipboard, expect, expectAccessible, filterBox, messages, rowWith, test } from './fixtures.ts'

const T0 = Date.parse('2026-06-01T12:00:00Z')
const numbered = (from, to, fields = {}) =>
  Array.from({ length: to - from }, (_, n) => entry(`line ${from + n}.`, { time: T0 + from + n, ...fields }))
const line = (page, number) => page.getByText(`line ${number}.`, { exact: true })

test('levels differ in colour, and HTML and terminal escapes stay text', async ({ page, bench }) => {
  const hostile = '<img src=x onerror="throw 1"><b>bold</b>'
  bench.log(
    ...['V', 'D', 'I', 'W', 'E'].map((level) => entry(level, { level })),
    // One of each colour that a tag can have.
    ...[...'abcdefgh'].map((tag) => entry('tagged', { tag, level: 'E' })),
    entry(`${hostile}\x1b[31m`, { tag: '<i>' }),
  )
  await bench.open()
  await expect(messages(page).last()).toHaveText(`${hostile}␛[31m`)
  await expect(page.getByRole('grid').locator('img, b, i')).toHaveCount(0)
  expect(
    await page
      .locator('.level')
      .evaluateAll((cells) => new Set(cells.map((cell) => getComputedStyle(cell).color)).size),
  ).toBe(5)
  await filterBox(page).click()
  await expect(page.getByRole('option').first()).toBeVisible()
  await expectAccessible(page)
})

test('the query box completes, colours, shows errors in place, and survives a reload', async ({ page, bench }) => {
  bench.log(entry('net', { tag: 'Network Stack' }), entry('ui', { tag: 'Ui' }))
  await bench.open()
  await filterBox(page).pressSequentially('ta')
  await page.keyboard.press('Tab')
  await page.getByRole('option', { name: 'Network Stack' }).click()
  await expect(filterBox(page)).toHaveValue('tag:"Network Stack" ')
  await expect(page.locator('.query-text .key')).toHaveText('tag:')
  await expect(messages(page)).toHaveText(['net'])
  await page.reload()
  await expect(messages(page)).toHaveText(['net'])

  for (const [query, culprit, message] of [
    ['ui level:loud', 'loud', /one of verbose/],
    ['tag~:[x ui', '[x', /Bad regular/],
    ['buffer:radio', 'radio', /not captured/],
  ]) {
    await filterBox(page).fill(query)
    await expect(page.getByRole('alert')).toHaveText(message)
    await expect(page.locator('[data-fault]')).toHaveText(culprit)
  }
  await filterBox(page).fill('UI')
  await expect(messages(page)).toHaveText(['ui'])
  await button(page, 'Match case').click()
  await expect(page.getByText('No line matches')).toBeVisible()
})

test('saved and recent queries outlive the server', async ({ page, bench }) => {
  await bench.open()
  await filterBox(page).fill('level:error')
  await button(page, 'Save this query').click()
  await expect(button(page, 'Save this query')).toHaveAttribute('aria-pressed', 'true')
  await filterBox(page).fill('tag:recent')
  await filterBox(page).press('Enter')
  await expect.poll(async () => (await bench.server.api.logs.queries.query()).recent).toContain('tag:recent')
  await bench.server.stop()
  await page.goto((await bench.deck.serve()).url)
  await button(page, 'Saved and recent queries').click()
  await expect(page.getByRole('menuitem')).toHaveText(['level:error', 'tag:recent'])
  await page.getByRole('menuitem').first().click()
  await expect(filterBox(page)).toHaveValue('level:error')
})

test('the list follows, holds its place when scrolled back, and freezes when paused', async ({ page, bench }) => {
  bench.log(...numbered(0, 1000))
  await bench.open()
  await expect(line(page, 999)).toBeInViewport()
  await button(page, 'Pause').click()
  bench.log(...numbered(1000, 1100))
  await expect(button(page, '100 new lines')).toBeVisible()
  await expect(messages(page).last()).toHaveText('line 999.')
  await button(page, 'Pause').click()
  await expect(line(page, 1099)).toBeInViewport()

  await page.getByRole('grid').hover()
  await expect(async () => {
    await page.mouse.wheel(0, -400)
    await expect(line(page, 700)).toBeInViewport({ timeout: 200 })
  }).toPass({ intervals: [0] })
  const place = await line(page, 700).boundingBox()
  bench.log(...numbered(1100, 2000))
  await expect(page.getByText('2,000 lines')).toBeVisible()
  expect(await line(page, 700).boundingBox()).toEqual(place)
  await page.getByRole('tab', { name: 'Shell' }).click()
  await page.getByRole('tab', { name: 'Logcat' }).click()
  await expect.poll(() => line(page, 700).boundingBox()).toEqual(place)
  await button(page, 'Go to the end').click()
  await expect(line(page, 1999)).toBeInViewport()
  await page.getByRole('grid').press('PageUp')
  await expect(line(page, 1999)).not.toBeInViewport()
  await page.keyboard.press('End')
  bench.log(...numbered(2000, 2001))
  await expect(line(page, 2000)).toBeInViewport()
})

test('find steps through the whole view in both directions, and round its ends', async ({ page, bench }) => {
  bench.log(
    entry('needle first'),
    ...numbered(0, 500),
    entry(`${'x'.repeat(400)} Needle second`),
    ...numbered(500, 1000),
  )
  await bench.open()
  await expect(line(page, 999)).toBeVisible()
  await page.keyboard.press('ControlOrMeta+f')
  await page.keyboard.type('needle')
  for (const [key, position, found] of [
    ['Shift', '2 of 2', 'second'],
    ['Shift+Enter', '1 of 2', 'first'],
    ['Enter', '2 of 2', 'second'],
    ['Enter', '1 of 2', 'first'],
  ]) {
    await page.keyboard.press(key)
    await expect(page.getByText(position)).toBeVisible()
    await expect(rowWith(page, found).locator('mark')).toBeInViewport()
  }
  await page.keyboard.press('Enter')
  await expect(rowWith(page, 'second').locator('mark')).toBeInViewport()
  await button(page, 'Pause').click()
  bench.log(entry('needle third'))
  await expect(button(page, '1 new line')).toBeVisible()
  await button(page, 'Next match').click()
  await expect(page.getByText('1 of 2')).toBeVisible()
  await button(page, 'Next match').click()
  await expect(rowWith(page, 'second').locator('mark')).toBeInViewport()
  await button(page, '1 new line').click()
  await expect(rowWith(page, 'third').locator('.time')).toBeInViewport()
})

test('stack traces fold and unfold, and long lines wrap on request', async ({ page, bench }) => {
  const frames = Array.from({ length: 9 }, (_, n) => `\tat lib.Frame${n}.run(F.kt:1)`)
  bench.log(entry(['Error', ...frames].join('\n')), entry('word '.repeat(200)))
  await bench.open()
  await expect(messages(page).first()).not.toContainText('Frame8')
  await button(page, '7 more frames').click()
  await expect(messages(page).first()).toContainText('Frame8')
  await expect(messages(page).last()).not.toBeInViewport({ ratio: 1 })
  await button(page, 'Wrap lines').click()
  await expect(messages(page).last()).toBeInViewport({ ratio: 1 })
})

test('a click filters by tag or pid, and a line can be seen in context and returned to', async ({ page, bench }) => {
  bench.log(
    ...numbered(0, 300),
    entry('rare', { tag: 'Camera:Session', pid: 77 }),
    ...numbered(300, 600),
    entry('also', { tag: 'Camera:Session' }),
  )
  await bench.open()
  await rowWith(page, 'also').getByText('Camera:Session').click()
  await expect(messages(page)).toHaveText(['rare', 'also'])
  await rowWith(page, 'rare').getByText('77', { exact: true }).click()
  await expect(filterBox(page)).toHaveValue('tag=:Camera:Session pid:77')
  await expect(messages(page)).toHaveText(['rare'])

  await messages(page).click({ button: 'right' })
  await page.getByRole('menuitem', { name: 'Show this line in context' }).click()
  for (const number of [299, 300]) await expect(line(page, number)).toBeInViewport()
  await expect(page.getByRole('row', { selected: true })).toContainText('rare')
  await page.goBack()
  await expect(messages(page)).toHaveText(['rare'])
  await button(page, 'Show this line in context').click()
  await button(page, 'Back to the filter').click()
  await expect(messages(page)).toHaveText(['rare'])
  await filterBox(page).fill('')
  await expect(line(page, 299)).toBeInViewport()
  await expect(page.getByRole('row', { selected: true })).toContainText('rare')
})

test('the chosen app scopes the log across its restarts', async ({ page, bench }) => {
  const start = (pid) =>
    fromActivityManager(`Start proc ${pid}:com.example.notes/u0a142 for activity {com.example.notes/.Main}`)
  const own = (message, pid) => entry(message, { pid, uid: 10142 })
  bench.log(
    start(100),
    own('one', 100),
    entry('other', { uid: APP.uid }),
    fromActivityManager('Process com.example.notes (pid 100) has died'),
    start(200),
    own('two', 200),
  )
  await bench.open()
  await page.getByRole('combobox', { name: 'App' }).pressSequentially('notes')
  await page.getByRole('option', { name: 'com.example.notes' }).click()
  await expect(page.getByRole('row')).toContainText([/started.*100/, 'one', /ended.*100/, /started.*200/, 'two'])
  await expect(messages(page)).toHaveCount(2)
  await button(page, 'Show all apps').click()
  await expect(rowWith(page, 'other')).toBeVisible()
  for (const key of ['Enter', 'Tab']) {
    await page.getByRole('combobox', { name: 'App' }).fill('notes')
    await page.keyboard.press(key)
    await expect(page.getByRole('combobox', { name: 'App' })).toHaveValue('com.example.notes')
    await expect(page.getByRole('listbox')).toHaveCount(0)
    await expect(messages(page)).toHaveCount(2)
    await page.getByRole('combobox', { name: 'App' }).fill('')
    await page.keyboard.press(key)
    await expect(rowWith(page, 'other')).toBeVisible()
  }
})

test('rows are copied as threadtime or as Markdown for any agent, also those far off screen', async ({
  page,
  bench,
}) => {
  bench.log(...numbered(0, 1000))
  await bench.open()
  await line(page, 996).click()
  await line(page, 998).click({ modifiers: ['Shift'] })
  await line(page, 997).click({ modifiers: ['ControlOrMeta'] })
  await page.keyboard.press('ControlOrMeta+c')
  await expect(page.getByText('Copied')).toBeVisible()
  await expect
    .poll(() => clipboard(page))
    .toBe(
      '06-01 12:00:00.996  4000  4000 I Test    : line 996.\n06-01 12:00:00.998  4000  4000 I Test    : line 998.\n',
    )
  await button(page, 'Copy as Markdown').click()
  await expect
    .poll(() => clipboard(page))
    .toMatch(/^Log lines from the device `phone`.*\n\n```text\n.*996\.\n.*998\.\n```\n$/)
  await page.getByRole('grid').press('Home')
  await line(page, 0).click({ modifiers: ['Shift'] })
  await button(page, 'Copy').click()
  await expect.poll(async () => (await clipboard(page)).split('\n')).toHaveLength(999)
})

test("clearing the view leaves the device's log alone, and can be undone", async ({ page, bench }) => {
  bench.log(entry('old'))
  await bench.open()
  await expect(messages(page)).toHaveText(['old'])
  await button(page, 'Clear the view').click()
  bench.log(entry('new'))
  await expect(messages(page)).toHaveText(['new'])
  expect(bench.phone.device.entries).toHaveLength(2)
  await button(page, 'Show cleared lines').click()
  await expect(messages(page)).toHaveText(['old', 'new'])
})

test('export gives the whole filtered view with its gaps, as text and as JSON lines', async ({ page, bench }) => {
  bench.log(...numbered(0, 4000), entry('left out', { tag: 'Other' }))
  await bench.open()
  await filterBox(page).fill('tag:Test')
  await expect(page.getByText('4,000 of 4,001 lines')).toBeVisible()
  bench.adb.setTransports([])
  await expect(rowWith(page, 'Not capturing')).toBeVisible()
  const exported = async (name) => {
    await button(page, 'Export').click()
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('menuitem', { name }).click()])
    return (await text(await download.createReadStream())).trimEnd().split('\n')
  }
  const lines = await exported(/Threadtime/)
  expect([lines.length, lines[0], lines.at(-1)]).toEqual([
    4001,
    '06-01 12:00:00.000  4000  4000 I Test    : line 0.',
    expect.stringMatching(/^-+ gap from/),
  ])
  const rows = (await exported(/JSON/)).map((json) => JSON.parse(json))
  expect(rows.slice(3999)).toMatchObject([
    { kind: 'entry', level: 'I', tag: 'Test', message: 'line 3999.' },
    { kind: 'gap', reason: 'disconnected' },
  ])
})

test('a line that the ring lets go while it is being read stays, says so, and can still be copied', async ({
  page,
  bench,
}) => {
  writeFileSync(bench.deck.configFile, JSON.stringify({ logBufferMb: 4, logHistory: false }))
  bench.log(entry('the crash', { time: T0 }))
  await page.goto((await bench.deck.serve()).url)
  await messages(page).click()
  await button(page, 'Pause').click()
  bench.log(...Array(2000).fill(entry('x'.repeat(4000))))
  await expect(page.getByRole('alert')).toContainText('only on this screen')
  await button(page, 'Copy').click()
  await expect.poll(() => clipboard(page)).toBe('06-01 12:00:00.000  4000  4000 I Test    : the crash\n')
  await button(page, /^At least [\d,]+ new lines/).click()
  await expect(rowWith(page, 'the crash')).toBeHidden()
})

test('among a million rows, the last is reached by End, by the scrollbar and by a link @rig', async ({ page, rig }) => {
  for (let from = 0; from < 1_000_000; from += 50_000) rig.device.log(...numbered(from, from + 50_000))
  await rig.open()
  await line(page, 999_999).click({ button: 'right' })
  await page.getByRole('menuitem', { name: 'Copy a link to this line' }).click()
  await expect.poll(() => clipboard(page)).toContain('line=')
  const goHome = async () => {
    await page.getByRole('grid').press('Home')
    await expect(line(page, 0)).toBeInViewport()
  }
  await goHome()
  await page.keyboard.press('End')
  await expect(line(page, 999_999)).toBeInViewport()

  await goHome()
  const { x, y, height } = await page.getByRole('scrollbar').boundingBox()
  await page.mouse.move(x + 7, y + 14)
  await page.mouse.down()
  await page.mouse.move(x + 7, y + height / 2, { steps: 5 })
  await expect(page.getByText(/^line (49|50)\d{4}\.$/).first()).toBeAttached()
  await page.mouse.move(x + 7, y + height, { steps: 5 })
  await page.mouse.up()
  await expect(line(page, 999_999)).toBeInViewport()

  await goHome()
  await page.goto(await clipboard(page))
  await expect(page.getByRole('row', { selected: true })).toContainText('line 999999.')
  await expect(line(page, 999_999)).toBeInViewport()
})
