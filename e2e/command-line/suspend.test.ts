import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { constants } from 'node:os'
import { createInterface } from 'node:readline'
import { expect, onTestFinished, test } from 'vitest'
import { DroidDeck } from '../support/droiddeck.ts'

const SUSPEND = new URL('../../apps/cli/src/suspend.ts', import.meta.url)
// Each line of input starts a stretch of synchronous work, as a transaction is, with Ctrl-Z in its middle.
const PROGRAM = `
  import { writeSync } from 'node:fs'
  import { suspendBetweenWrites } from '${SUSPEND}'
  suspendBetweenWrites()
  process.stdin.on('data', () => {
    process.kill(process.pid, 'SIGTSTP')
    writeSync(1, 'committed\\n')
  })
  writeSync(1, process.pid + '\\n')`

test.runIf(process.platform === 'linux')('Ctrl-Z stops the process after its write, each time', async () => {
  // The system ignores Ctrl-Z in a process group that no shell controls, so this one gets a shell with job control.
  const job = 'set -m; "$0" --no-warnings --input-type=module -e "$1" <&0 & set +m; read -r _ <&3'
  const shell = spawn('bash', ['-c', job, process.execPath, PROGRAM], { stdio: ['pipe', 'pipe', 'ignore', 'pipe'] })
  const lines = createInterface(shell.stdout)
  const [pid] = await once(lines, 'line')
  onTestFinished(() => {
    process.kill(Number(pid), 'SIGKILL')
    shell.kill()
  })
  const said = []
  lines.on('line', (line) => said.push(line))
  const isStopped = () => readFileSync(`/proc/${pid}/status`, 'utf8').includes('State:\tT')
  for (const writes of [1, 2]) {
    shell.stdin.write('write\n')
    await expect.poll(() => [isStopped(), said.length]).toEqual([true, writes])
    process.kill(Number(pid), 'SIGCONT')
    await expect.poll(() => readFileSync(`/proc/${pid}/wchan`, 'utf8')).toMatch(/poll|^0$/)
  }
})

test.runIf(process.platform === 'linux')('the command itself catches Ctrl-Z', async () => {
  await using deck = await DroidDeck.create()
  const { pid } = await deck.serve()
  const [, caught] = /^SigCgt:\t(\w+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))
  expect((BigInt(`0x${caught}`) >> BigInt(constants.signals.SIGTSTP - 1)) & 1n).toBe(1n)
})
