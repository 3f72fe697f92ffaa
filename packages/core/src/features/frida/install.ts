// Frida's Node package in the data folder.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { quoteCommand } from '@droiddeck/adb'
import { assetPath, FridaWorker } from '@droiddeck/frida'
import { createPrivateFolder } from '../../kernel/data-folder.ts'
import { DroidDeckError, toDroidDeckError } from '../../kernel/error.ts'
import type { FridaConfig } from '../../kernel/frida-config.ts'
import { MAX_WORKER_MB } from './link.ts'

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
export function mendAdvice({ backend, pythonExecutable, modulePath }: FridaConfig, dataDir: string): string {
  const setup = ['frida', 'setup', '--data-dir', dataDir]
  const command = forShell(['droiddeck', ...setup])
  if (backend === 'python')
    return `Run: ${forShell([pythonExecutable, '-m', 'pip', 'install', 'frida'])}\nOr set backend: node, and run: ${command}`
  const withoutPath = forShell([process.execPath, resolve(assetPath('../../bin/droiddeck.js')), ...setup])
  return `${modulePath ? 'Mend modulePath, or remove it and run' : 'Run'}: ${command}\nIf droiddeck is not on PATH: ${withoutPath}`
}

async function loadedVersion(modulePath: string, env: NodeJS.ProcessEnv): Promise<string> {
  const limits = {
    eventBufferSize: 1,
    maxEventDataBytes: 1,
    maxResultBytes: 1,
    hangMs: 10_000,
    maxResidentMb: MAX_WORKER_MB,
  }
  const secrets = { everywhere: [], inErrors: [] }
  const worker = new FridaWorker({ ...limits, modulePath, env, secrets, python: null, onNotice: () => undefined })
  return worker.ready.finally(() => worker.close())
}

/** The one that is there stays until the new one is known to load. Gives its version. npm's output goes to stderr. */
export async function installFrida(
  dataDir: string,
  version: string,
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<string> {
  if (!/^(latest|\d+(\.\d+){0,2})$/.test(version))
    throw new DroidDeckError('ARGS_INVALID', `Expected a version such as 17.17.0, not "${version}".`)
  if (Number.parseInt(version, 10) < 17)
    throw new DroidDeckError(
      'ARGS_INVALID',
      `The Node backend needs Frida 17 or later. For ${version}, use pip and backend: python.`,
    )
  await createPrivateFolder(dataDir)
  const scratch = await mkdtemp(join(dataDir, 'frida-setup-'))
  const [target, staging] = [join(dataDir, 'frida'), join(scratch, 'new')]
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
    if (code !== 0) throw new Error(`npm exited with ${code}. It needs npm's registry, and GitHub for the binding.`)
    const installed = await loadedVersion(packageIn(staging), env)
    // Windows cannot delete a binding that a running DroidDeck has loaded, and deleting in place would stop halfway.
    if (existsSync(target)) await rename(target, join(scratch, 'old'))
    await rename(staging, target)
    return installed
  } catch (cause) {
    signal.throwIfAborted()
    throw new DroidDeckError('FRIDA_UNAVAILABLE', `Frida was not installed. ${toDroidDeckError(cause).message}`, {
      cause,
    })
  } finally {
    // What Windows still has open is not worth hiding the outcome for.
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined)
  }
}
