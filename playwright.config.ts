import { defineConfig } from '@playwright/test'
import { launchOptions } from './e2e/support/chromium.ts'

export default defineConfig({
  projects: [
    { name: 'browser', testDir: 'e2e/browser' },
    { name: 'dsh', testDir: 'e2e/dsh', timeout: 120_000 },
  ],
  grepInvert: process.env.RIG_DIR ? undefined : /@rig/,
  forbidOnly: Boolean(process.env.CI),
  workers: 1,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: {
    launchOptions,
    locale: 'en-US',
    viewport: { width: 1440, height: 860 },
    permissions: ['clipboard-read', 'clipboard-write'],
    screenshot: 'only-on-failure',
    actionTimeout: 15_000,
  },
})
