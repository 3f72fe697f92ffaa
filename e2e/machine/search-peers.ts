import { delimiter, join } from 'node:path'
import { libraryPath, unpackDebianPackages, writeLauncher } from './debian.ts'

/** PATH with zstd and lnav, which only the history benchmark runs. Off Debian, they must be on it already. */
export function pathWithSearchPeers(path: string | undefined): string | undefined {
  const root = unpackDebianPackages('search-peers', ['lnav', 'zstd'], 'main')
  if (!root) return path
  writeLauncher(root, 'lnav', 'usr/bin/lnav', { LD_LIBRARY_PATH: libraryPath(root, []) })
  return [join(root, 'launchers'), path, join(root, 'usr/bin')].join(delimiter)
}
