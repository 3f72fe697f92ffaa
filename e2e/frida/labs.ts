// Where the contract suite runs: on the stand-in, or with FRIDA_MODULE on a real Frida and a process of its own.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, readFileSync, renameSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { expect, onTestFinished, vi } from 'vitest'
import { agentIn } from '../../packages/core/src/index.ts'
import { ending, startCore, temporaryFolder } from '../../packages/core/test/core.ts'
import { closedPort } from '../support/droiddeck.ts'
import { FridaWorld, NODE_STAND_IN } from './stand-in/world.ts'

const { FRIDA_MODULE, FRIDA_PYTHON, FRIDA_SERVER } = process.env
const PERL = '/usr/bin/perl'
const BUSY = 'while (1) { getppid; select undef, undef, undef, 0.02 }'

export const OPEN = { capabilityProfile: 'full', approvalMode: 'allow', allowKill: true }

const PYTHON = { backend: 'python', pythonExecutable: FRIDA_PYTHON ?? 'python3' }
export const STAND_INS = [
  { name: 'Node', frida: { modulePath: NODE_STAND_IN } },
  { name: 'Python 17', frida: PYTHON },
  { name: 'Python 16', frida: PYTHON, env: { FRIDA_STAND_IN_VERSION: '16.7.19' }, lacksTerminate: true },
]
const REAL = [
  { name: 'real Node', frida: { modulePath: FRIDA_MODULE } },
  ...(FRIDA_PYTHON ? [{ name: 'real Python', frida: PYTHON }] : []),
].flatMap((backend) => [
  backend,
  ...(FRIDA_SERVER ? [{ ...backend, name: `${backend.name} through frida-server`, isRemote: true }] : []),
])

export const BACKENDS = FRIDA_MODULE ? REAL : STAND_INS

export async function startWorld() {
  const world = await FridaWorld.start()
  onTestFinished(() => world[Symbol.asyncDispose]())
  return world
}

function isAlive(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'))
  } catch {
    return false
  }
}

async function standInDevice(backend) {
  const world = await startWorld()
  const { local } = world
  return {
    frida: { ...backend.frida, devices: [{ alias: 'lab', kind: 'local' }] },
    env: { ...world.env, ...backend.env },
    pid: local.start({ name: 'perl' }),
    program: { program: PERL },
    isAlive: (pid) => local.processes.has(pid),
    hasRun: (pid) => local.hasRun.has(pid),
    kill: (pid) => local.kill(pid),
  }
}

/** Frida cannot attach to a child of the process that it runs in, and this is none of the worker's. */
export async function startProgram(program, ...args) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'inherit'] })
  onTestFinished(() => void child.kill('SIGKILL'))
  await once(createInterface(child.stdout), 'line')
  return child.pid
}

async function realDevice(backend) {
  if (!process.env.RIG_DIR) throw new Error('A real Frida looks for adb, so it runs only inside the rig: use npm test.')
  const marks = temporaryFolder()
  const address = `127.0.0.1:${await closedPort()}`
  if (backend.isRemote) {
    const server = spawn(FRIDA_SERVER, ['--listen', address, '--token', 'sesame-4711'], { stdio: 'ignore' })
    onTestFinished(() => void server.kill())
    await expect.poll(() => fetch(`http://${address}`).catch(() => null)).not.toBeNull()
  }
  const device = backend.isRemote ? { kind: 'remote', address, tokenEnv: 'LAB_TOKEN' } : { kind: 'local' }
  return {
    frida: { ...backend.frida, devices: [{ alias: 'lab', ...device }] },
    env: { LAB_TOKEN: 'sesame-4711', PYTHONPATH: process.env.PYTHONPATH },
    pid: await startProgram(PERL, '-e', `$| = 1; print "ready\\n"; ${BUSY}`),
    program: { program: PERL, argv: ['-e', `open F, ">${marks}/$$"; alarm 60; ${BUSY}`] },
    isAlive,
    hasRun: (pid) => existsSync(join(marks, String(pid))),
    kill: (pid) => process.kill(pid, 'SIGKILL'),
  }
}

export const startDevice = (backend) => (FRIDA_MODULE ? realDevice(backend) : standInDevice(backend))

/** Core with these Frida settings. `other` is a second agent. */
export async function startFrida(frida, env, settings = {}, transports = []) {
  const core = await startCore(transports, { ...settings, frida }, { PATH: process.env.PATH, ...env })
  return { ...core, other: core.callAs(agentIn('/elsewhere', null)) }
}

/** What a call ends in if its time runs out once it is under way. The clock is moved on, so nothing waits for that. */
export async function timingOut(call, isUnderWay) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  const ended = ending(call())
  try {
    await expect.poll(isUnderWay).toBe(true)
    vi.advanceTimersByTime(30_000)
  } finally {
    vi.useRealTimers()
  }
  return ended
}

/** A script that shows by a file whether it still runs. */
export function heartbeat(isLoop) {
  const folder = join(temporaryFolder(), 'beating')
  mkdirSync(folder)
  // Frida 16 cannot end a loop, which would write the file anew between its removal and its folder's.
  onTestFinished(() => renameSync(folder, `${folder}-ended`))
  const path = join(folder, 'beat')
  const beat = `File.writeAllText(${JSON.stringify(path)}, String(Date.now()))`
  return {
    beat,
    source: isLoop ? `setTimeout(() => { for (;;) ${beat} }, 100)` : `setInterval(() => ${beat}, 20)`,
    isRunning: () => existsSync(path) && Date.now() - statSync(path).mtimeMs < 700,
  }
}
