import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { temporaryFolder } from '../../../test/core.ts'
import { lockedFiles } from '../policy/host-files.ts'
import { removeUnusedLocks, takeTurn } from './turns.ts'

const HOLD = `
  const { takeTurn } = await import(process.argv[1])
  const turn = await takeTurn(process.argv[2])
  console.log('held')
  process.stdin.on('data', () => turn.release())`

/** Another process, which holds the turn until it is sent a line. */
function startHolder(path) {
  const turns = new URL('turns.ts', import.meta.url).href
  const holder = spawn(process.execPath, ['--input-type=module', '-e', HOLD, turns, path])
  onTestFinished(() => void holder.kill('SIGKILL'))
  return { holder, holding: once(holder.stdout, 'data') }
}

const isPending = async (promise) => (await Promise.race([promise, sleep(200, 'pending')])) === 'pending'

test('a second holder in one process waits for the first, and its tries do not let another process in', async () => {
  const path = join(temporaryFolder(), 'file')
  const first = await takeTurn(path)
  await expect(takeTurn(path, AbortSignal.timeout(100))).rejects.toMatchObject({ name: 'TimeoutError' })
  const { holding } = startHolder(path)
  expect(await Promise.race([holding, sleep(1500, 'pending')])).toBe('pending')
  first.release()
  await holding
})

test('the turn of a process that is killed passes on', async () => {
  const path = join(temporaryFolder(), 'file')
  const { holder, holding } = startHolder(path)
  await holding
  const waiting = takeTurn(path)
  expect(await isPending(waiting)).toBe(true)
  holder.kill('SIGKILL')
  ;(await waiting).release()
})

test('a suspended holder keeps its turn, and is waited for only once', { timeout: 30_000 }, async () => {
  const path = join(temporaryFolder(), 'file')
  const { holder, holding } = startHolder(path)
  await holding
  holder.kill('SIGSTOP')
  const suspended = { code: 'STORAGE_FAILED', message: expect.stringContaining(`has locked ${path}, and is suspended`) }
  await expect(takeTurn(path)).rejects.toMatchObject(suspended)
  await expect(takeTurn(path, AbortSignal.timeout(1000))).rejects.toMatchObject(suspended)

  holder.kill('SIGCONT')
  await sleep(700)
  const waiting = takeTurn(path)
  expect(await isPending(waiting)).toBe(true)
  holder.stdin.write('\n')
  ;(await waiting).release()
})

test('a lock is among the files that no tool opens, wherever it is', async () => {
  const folder = temporaryFolder()
  ;(await takeTurn(join(folder, 'file'))).release()
  const isLocked = await lockedFiles(temporaryFolder())
  expect(readdirSync(folder).map((name) => isLocked(join(folder, name)))).toEqual([true])
})

test('old locks are removed unless they are held', async () => {
  const folder = temporaryFolder()
  const held = await takeTurn(join(folder, 'held'))
  ;(await takeTurn(join(folder, 'old'))).release()
  ;(await takeTurn(join(folder, 'recent'))).release()
  for (const name of readdirSync(folder)) if (!name.includes('recent')) utimesSync(join(folder, name), 0, 0)
  removeUnusedLocks(folder)
  held.release()
  expect(readdirSync(folder).sort()).toEqual(['.held.droiddeck-lock', '.recent.droiddeck-lock'])
})
