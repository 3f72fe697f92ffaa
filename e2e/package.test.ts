// These install from the npm registry, as a user would.
import { exec } from 'node:child_process'
import { cpSync, existsSync, mkdirSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { DroidDeck, REPOSITORY } from './support/droiddeck.ts'

/** Without this checkout's own Node and tools, which npm has put on PATH. */
const env = {
  ...process.env,
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .join(delimiter),
}
const run = async (command, cwd, more = {}) =>
  (await promisify(exec)(command, { cwd, env: { ...env, ...more } })).stdout.trim()

async function installAndServe(deck, specifier, flags = '') {
  const project = join(deck.home, 'project')
  mkdirSync(project)
  await run(`npm install --global --prefix . ${flags} "${specifier}"`, project)
  deck.bin = join(project, process.platform === 'win32' ? '' : 'lib', 'node_modules/droiddeck/bin/droiddeck.js')
  const { url, api } = await deck.serve('--demo')
  const scripts = (await (await fetch(url)).text()).match(/[^"]+\.js(?=")/g)
  const [{ id: device }] = (await api.devices.list.mutate({})).devices
  const terminal = await api.shell.open.mutate({ device, rows: 24, columns: 80 })
  return {
    script: String(await Promise.all(scripts.map(async (path) => (await fetch(new URL(path, url))).text()))),
    crashes: (await api.logcat.read.mutate({ keyword: 'FATAL EXCEPTION' })).total,
    prompt: (await api.shell.read.query({ ...terminal, offset: 0 })).data,
  }
}

const working = {
  script: expect.stringContaining('log-list'),
  crashes: expect.toSatisfy((count) => count > 0),
  prompt: expect.stringContaining('$'),
}

test('the tarball, installed in an empty folder, serves the panel', async () => {
  await using deck = await DroidDeck.create()
  const name = await run(`npm pack --silent --pack-destination "${deck.home}"`, REPOSITORY)
  expect(await installAndServe(deck, join(deck.home, name))).toEqual(working)
})

test('a git URL builds itself as it is installed, and serves the panel', async () => {
  await using deck = await DroidDeck.create()
  // A repository of the working tree, so that what is not yet committed is tested too.
  const source = join(deck.home, 'source')
  for (const file of (await run('git ls-files -z --cached --others --exclude-standard', REPOSITORY)).split('\0')) {
    if (file && existsSync(join(REPOSITORY, file))) cpSync(join(REPOSITORY, file), join(source, file))
  }
  await run(
    'git init -q && git add -A && git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm test',
    source,
  )
  expect(await installAndServe(deck, `git+${pathToFileURL(source)}`, '--install-links')).toEqual(working)
})

test('on Node 20 the command says so in one line, and the command it gives works', async () => {
  await using deck = await DroidDeck.create()
  const refusal = await run(
    `npx -y -p node@20 -- node "${deck.bin}" call adb_shell "command=echo it works" --demo --text --data-dir "${deck.dataDir}"`,
    deck.home,
  ).catch((error) => error)
  const lines = refusal.stderr.split('\n').filter((line) => line && !line.startsWith('npm '))
  expect([refusal.code, lines]).toEqual([1, [expect.stringMatching(/needs Node 22\.19 or later, and this is 20\./)]])
  const noAdb = { ADB_SERVER_SOCKET: deck.env.ADB_SERVER_SOCKET }
  expect(await run(`${lines[0].split('Run: ')[1]} --config "${deck.configFile}"`, deck.home, noAdb)).toBe(
    'Exit code 0.\nit works',
  )
})
