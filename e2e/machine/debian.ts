import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { homedir, userInfo } from 'node:os'
import { join } from 'node:path'
import which from 'which'

export const cacheDir = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'droiddeck-tests')

/** The suite and mirror this machine already uses; null where it does not run Debian. */
function systemSource(): { suite: string; mirror: string } | null {
  if (!existsSync('/etc/debian_version') || !which.sync('apt-get', { nothrow: true })) return null
  const release = execFileSync('sh', ['-c', '. /etc/os-release; echo "$ID $VERSION_CODENAME"'], { encoding: 'utf8' })
  const [distribution, suite] = release.trim().split(' ')
  if (distribution !== 'debian' || !suite) return null
  const addresses = execFileSync('apt-get', ['--print-uris', 'update'], { encoding: 'utf8' })
  const mirror = new RegExp(`^'(\\S+)/dists/${suite}/InRelease'`, 'm').exec(addresses)?.[1]
  return mirror ? { suite, mirror } : null
}

/**
 * Unpacks Debian packages, and the dependencies this machine lacks, into a folder of the user's cache. apt runs with
 * sources and state of its own and installs nothing: installing adbd would enable a root service with no authentication.
 * Returns the folder, or null where the machine does not run Debian.
 */
export function unpackDebianPackages(
  name: string,
  packages: readonly string[],
  from: 'main' | 'backports',
): string | null {
  const root = join(cacheDir, name)
  if (existsSync(root)) return root
  const source = systemSource()
  if (!source) return null

  console.error(`Fetching ${packages.join(', ')} into ${root}`)
  mkdirSync(cacheDir, { recursive: true })
  const work = mkdtempSync(join(cacheDir, 'apt-'))
  try {
    for (const folder of ['lists/partial', 'archives/partial', 'parts', 'root']) {
      mkdirSync(join(work, folder), { recursive: true })
    }
    // Debian 12 has adbd in its backports alone; later releases have it in the main suite.
    const backports = from === 'backports' && source.suite === 'bookworm' ? 'bookworm-backports' : null
    const suites = [source.suite, ...(backports ? [backports] : [])]
    writeFileSync(join(work, 'sources.list'), suites.map((suite) => `deb ${source.mirror} ${suite} main\n`).join(''))
    const options = Object.entries({
      'Dir::Etc::SourceList': join(work, 'sources.list'),
      'Dir::Etc::SourceParts': join(work, 'parts'),
      'Dir::State::Lists': join(work, 'lists'),
      'Dir::Cache': work,
      'Dir::Cache::Archives': join(work, 'archives'),
      'Debug::NoLocking': 'true',
      'APT::Sandbox::User': userInfo().username,
      'Acquire::Retries': '3',
    }).flatMap(([key, value]) => ['-o', `${key}=${value}`])
    const apt = (...args: string[]): void => {
      execFileSync('apt-get', ['-qq', ...options, ...args], { stdio: ['ignore', 2, 2] })
    }
    apt('update')
    const release = backports ? ['-t', backports] : []
    apt('install', '--download-only', '--reinstall', '--no-install-recommends', ...release, ...packages)
    for (const file of readdirSync(join(work, 'archives')).filter((entry) => entry.endsWith('.deb'))) {
      execFileSync('dpkg-deb', ['-x', join(work, 'archives', file), join(work, 'root')])
    }
    renameSync(join(work, 'root'), root)
    return root
  } finally {
    rmSync(work, { recursive: true, force: true })
  }
}

/** Where the programs in an unpacked folder find their shared libraries. */
export function libraryPath(root: string, privateFolders: readonly string[]): string {
  const triplet = `${process.arch === 'arm64' ? 'aarch64' : 'x86_64'}-linux-gnu`
  const folders = [
    `lib/${triplet}`,
    `usr/lib/${triplet}`,
    ...privateFolders.map((name) => `usr/lib/${triplet}/${name}`),
  ]
  return folders.map((folder) => join(root, folder)).join(':')
}

/** Writes a script that starts an unpacked program with the environment it needs, and returns its path. */
export function writeLauncher(root: string, name: string, program: string, env: Record<string, string>): string {
  const launcher = join(root, 'launchers', name)
  const quoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`
  const exports = Object.entries(env).map(([key, value]) => `export ${key}=${quoted(value)}\n`)
  mkdirSync(join(root, 'launchers'), { recursive: true })
  writeFileSync(launcher, `#!/bin/sh\n${exports.join('')}exec ${quoted(join(root, program))} "$@"\n`, { mode: 0o755 })
  return launcher
}
