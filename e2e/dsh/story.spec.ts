import { button, rowWith } from '../browser/fixtures.ts'
import { converse } from './conversation.ts'
import { expect, test } from './fixtures.ts'

const NOTES = 'com.example.notes'
const refIn = (outline, label) => new RegExp(`(\\S+) \\w+ "${label}"`).exec(outline)?.[1]

test('an agent taps its way to a crash on one approval and pins a note, and the person reads it on the timeline', async ({
  page,
  lab: { dsh, model },
}) => {
  const { panel } = await converse(page, dsh({ profile: 'web', config: { demo: true } }))
  const stopped = model.call('adb_app', { operation: 'stop', package: NOTES })
  await button(page, 'Allow once').click()
  await stopped
  await model.call('adb_app', { operation: 'launch', package: NOTES })
  expect(await model.call('adb_wait_for', { condition: 'ui-text', pattern: 'Groceries' })).toMatch(/^Matched/)
  const editor = await model.call('adb_input', { action: 'tap', ref: refIn(await model.call('adb_ui'), 'Groceries') })
  expect(await model.call('adb_input', { action: 'tap', ref: refIn(editor, 'Share') })).toContain('Crashed: ')
  const crash = await model.call('adb_watch_crash', { package: NOTES })
  expect(crash).toContain('Sharing.share(Sharing.kt:24)')
  const note = 'The FileProvider has no root for the cache.'
  expect(await model.call('adb_annotate', { crashId: Number(/crashId (\d+)/.exec(crash)[1]), note })).toMatch(/^Pinned/)
  await model.say('Found it.')

  await panel.getByRole('tab', { name: 'Files' }).click()
  const timeline = panel.getByRole('region', { name: 'Timeline' })
  const toggle = timeline.getByRole('button', { name: 'Timeline' })
  if ((await toggle.getAttribute('aria-expanded')) === 'false') await toggle.click()
  const marks = timeline.getByRole('group').getByRole('button')
  const leftToRight = () =>
    marks.evaluateAll((all) =>
      all.sort((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x).map(({ title }) => title),
    )
  await expect
    .poll(async () => (await leftToRight()).slice(-3))
    .toEqual(
      [/^Agent: Tap Button "Share"/, /^Crash: .*IllegalArgumentException/, /^Note: The FileProvider/].map((text) =>
        expect.stringMatching(text),
      ),
    )
  expect((await leftToRight()).filter((title) => title.startsWith('Approval'))).toHaveLength(1)
  await timeline.getByRole('button', { name: /^Crash: .*IllegalArgumentException/ }).click()
  await expect(rowWith(panel, 'Sharing.kt:24')).toBeInViewport()
  await expect(rowWith(panel, 'Sharing.kt:24')).toContainText(note)

  await panel.getByRole('tab', { name: 'Crashes' }).click()
  await panel.getByRole('tabpanel').getByText('IllegalArgumentException').first().click()
  await expect(panel.getByRole('list', { name: 'Notes' })).toContainText(note)
  await expect(panel.getByRole('tabpanel').getByRole('button', { name: /^Agent: Tap Button "Share"/ })).toBeVisible()
})
