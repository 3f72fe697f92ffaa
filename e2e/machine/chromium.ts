import { execFileSync } from 'node:child_process'
import { existsSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { chromium } from '@playwright/test'
import which from 'which'
import { libraryPath, unpackDebianPackages, writeLauncher } from './debian.ts'

function fetchDebianChromium(): string | null {
  const root = unpackDebianPackages('chromium', ['chromium', 'fonts-dejavu-core'], 'main')
  if (!root) return null
  const fonts = join(root, 'fonts.conf')
  writeFileSync(
    fonts,
    `<fontconfig><include ignore_missing="yes">/etc/fonts/fonts.conf</include>
<dir prefix="relative">usr/share/fonts</dir><cachedir prefix="relative">font-cache</cachedir></fontconfig>`,
  )
  return writeLauncher(root, 'chromium', 'usr/lib/chromium/chromium', {
    LD_LIBRARY_PATH: libraryPath(root, ['pulseaudio', 'nss']),
    FONTCONFIG_FILE: fonts,
  })
}

function fetchPlaywrightChromium(): string {
  const cli = createRequire(import.meta.url).resolve('@playwright/test/cli')
  execFileSync(process.execPath, [cli, 'install', '--no-shell', 'chromium'], { stdio: 'inherit' })
  return chromium.executablePath()
}

/** The path of a Chromium: the one in CHROMIUM_PATH, one that is installed, or else one fetched now. */
export function findOrFetchChromium(): string {
  const installed = [
    ...['chromium', 'google-chrome'].map((name) => which.sync(name, { nothrow: true })),
    chromium.executablePath(),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  ].find((path) => path && existsSync(path))
  return process.env.CHROMIUM_PATH ?? installed ?? fetchDebianChromium() ?? fetchPlaywrightChromium()
}
