import { setTimeout as sleep } from 'node:timers/promises'
import { expect } from 'vitest'
import { NOTES } from '../crashes.ts'
import { flow } from './bench.ts'

const messagesOf = ({ entries }) => entries.map(({ message }) => message)
const numbered = (name) => Array.from({ length: 50 }, (_, index) => `${name} ${index}`)
/** A line takes a moment from logd to DroidDeck. */
const ARRIVAL_MS = 300

flow('every line is there once, in the order in which it was logged', async ({ agent, log, later, reboots }) => {
  for (const message of numbered('earlier')) log(message)
  await sleep(ARRIVAL_MS)
  await later()
  for (const message of numbered('later')) log(message)
  await sleep(ARRIVAL_MS)
  const found = await agent('adb_logcat', { tag: 'Flow' })
  expect(messagesOf(found)).toEqual([...numbered('earlier'), ...numbered('later')])
  expect(found.gaps.map(({ reason }) => reason)).toEqual(reboots ? ['reboot'] : [])
})

flow('a cursor gives what came after it', async ({ agent, log, later }) => {
  log('earlier')
  await sleep(ARRIVAL_MS)
  const { nextCursor } = await agent('adb_logcat', { tag: 'Flow' })
  await later()
  log('later')
  await sleep(ARRIVAL_MS)
  expect(messagesOf(await agent('adb_logcat', { tag: 'Flow', cursor: nextCursor }))).toEqual(['later'])
})

flow('age: gives the latest lines alone', async ({ agent, log, later }) => {
  log('earlier')
  await sleep(4000)
  await later()
  log('later')
  await sleep(ARRIVAL_MS)
  expect(messagesOf(await agent('adb_logcat', { query: 'tag:Flow age:3s' }))).toEqual(['later'])
})

flow("package: finds an app's lines across its restarts, and no others", async ({ agent, log, spawn, later }) => {
  log('first life', spawn())
  await sleep(ARRIVAL_MS)
  await later()
  log('second life', spawn())
  log('of its service', spawn(`${NOTES}:sync`))
  log('of the system')
  await sleep(ARRIVAL_MS)
  const found = await agent('adb_logcat', { query: `package:${NOTES} tag:Flow` })
  expect(messagesOf(found)).toEqual(['first life', 'second life', 'of its service'])
})

flow('a lone line on a quiet device ends a wait', async ({ agent, log, later }) => {
  await later()
  const wait = agent('adb_wait_for', { condition: 'logcat-pattern', pattern: 'ready', timeoutMs: 5000 })
  await sleep(1000)
  log('ready')
  expect(await wait).toMatchObject({ matched: true, entry: { message: 'ready' } })
})

flow('a wait matches what followed the last action, and nothing before', async ({ agent, log, later, launch }) => {
  const waitFor = (pattern) => agent('adb_wait_for', { condition: 'logcat-pattern', pattern, timeoutMs: 500 })
  log('signed out')
  await sleep(ARRIVAL_MS)
  await later()
  await launch()
  log('signed in')
  expect(await waitFor('signed in')).toMatchObject({ matched: true })
  expect(await waitFor('signed out')).toMatchObject({ matched: false, problem: null })
})

flow('a wait for a process ends when it starts', async ({ agent, spawn, later }) => {
  await later()
  const wait = agent('adb_wait_for', { condition: 'process', pattern: 'notes', timeoutMs: 5000 })
  await sleep(500)
  const { pid } = spawn()
  expect(await wait).toMatchObject({ matched: true, processes: [{ pid, name: NOTES }] })
})
