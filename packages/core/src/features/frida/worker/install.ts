// Frida's Node package in the data folder.

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { quoteCommand } from '@droiddeck/adb'
import { assetPath, FridaWorker } from '@droiddeck/frida'
import { lines, type Message, WordedError, wordingOf } from '@droiddeck/messages'
import { createPrivateFolder } from '../../../kernel/data-folder.ts'
import { DroidDeckError } from '../../../kernel/error.ts'
import type { FridaConfig } from '../../../settings/frida.ts'
import { messages } from '../messages.ts'
import { HANG_MS, MAX_WORKER_MB } from './limits.ts'

const packageIn = (folder: string): string => join(folder, 'node_modules', 'frida')

export function installedFrida(dataDir: string): string | null {
  const path = packageIn(join(dataDir, 'frida'))
  return existsSync(path) ? path : null
}

const forShell = (words: string[]): string =>
  process.platform === 'win32'
    ? words.map((word) => (/^[\w:\\.-]+$/.test(word) ? word : `"${word}"`)).join(' ')
    : quoteCommand(words)

/** What to do when the worker cannot load Frida. */
export function mendAdvice({ backend, pythonExecutable, modulePath }: FridaConfig, dataDir: string): Message {
  const setup = ['frida', 'setup', '--data-dir', dataDir]
  const command = forShell(['droiddeck', ...setup])
  if (backend === 'python')
    return lines(
      messages.runCommand({ command: forShell([pythonExecutable, '-m', 'pip', 'install', 'frida']) }),
      messages.orUseNode({ command }),
    )
  const withoutPath = forShell([process.execPath, resolve(assetPath('../../bin/droiddeck.js')), ...setup])
  const advice = modulePath ? messages.mendModulePath : messages.runCommand
  return lines(advice({ command }), messages.ifNotOnPath({ command: withoutPath }))
}

async function loadedVersion(modulePath: string, env: NodeJS.ProcessEnv): Promise<string> {
  const limits = {
    eventBufferSize: 1,
    maxEventDataBytes: 1,
    maxResultBytes: 1,
    hangMs: HANG_MS,
    maxResidentMb: MAX_WORKER_MB,
  }
  const secrets = { everywhere: [], inErrors: [] }
  const worker = new FridaWorker({ ...limits, modulePath, env, secrets, python: null, onNotice: () => undefined })
  return worker.ready.finally(() => worker.close())
}

/** A folder that Windows still has open is left behind, so that its error does not hide the outcome. */
const discard = (folder: string): Promise<void> =>
  rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined)

/**
 * By renames, each of which happens whole or not at all. Windows refuses to rename or delete a folder in which a worker
 * or a virus scanner has a file open, and a delete would stop halfway.
 */
async function replaceFolder(target: string, fresh: string, aside: string): Promise<void> {
  try {
    if (existsSync(target)) await rename(target, aside)
    await rename(fresh, target)
  } catch (cause) {
    // Should this fail too, its error names the place where the old one is.
    if (existsSync(aside)) await rename(aside, target)
    const { code } = cause as NodeJS.ErrnoException
    throw new WordedError(messages.notReplaced({ path: target, code: String(code) }), { cause })
  }
  await discard(aside)
}

/** The installed Frida stays until the new one is known to load. Gives the new version. npm's output goes to stderr. */
export async function installFrida(
  dataDir: string,
  version: string,
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<string> {
  if (!/^(latest|\d+(\.\d+){0,2})$/.test(version))
    throw new DroidDeckError('ARGS_INVALID', messages.expectedVersion({ version }))
  if (Number.parseInt(version, 10) < 17) throw new DroidDeckError('ARGS_INVALID', messages.versionTooOld({ version }))
  await createPrivateFolder(dataDir)
  const scratch = await mkdtemp(join(dataDir, 'frida-setup-'))
  const target = join(dataDir, 'frida')
  const staging = join(scratch, 'new')
  try {
    await mkdir(staging)
    // Frida's install script fetches its native binding.
    const manifest = { private: true, dependencies: { frida: version }, allowScripts: { frida: true } }
    await writeFile(join(staging, 'package.json'), JSON.stringify(manifest))
    const command = 'npm install --prefix . --ignore-scripts=false --no-audit --no-fund'
    const [code] = await once(
      spawn(command, { cwd: staging, env, shell: true, signal, stdio: ['ignore', 2, 2] }),
      'exit',
    )
    if (code !== 0) throw new WordedError(messages.npmFailed({ code: String(code) }))
    const installed = await loadedVersion(packageIn(staging), env)
    await replaceFolder(target, staging, `${scratch}-old`)
    return installed
  } catch (cause) {
    signal.throwIfAborted()
    throw new DroidDeckError('FRIDA_UNAVAILABLE', messages.notInstalled({ reason: wordingOf(cause) }), { cause })
  } finally {
    await discard(scratch)
  }
}
