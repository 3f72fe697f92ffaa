import { defineConfig } from 'vitest/config'

const setupFiles = ['scripts/seed-property-tests.ts']

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['{apps,packages,scripts,e2e/hosts}/**/*.test.ts'],
          setupFiles,
          testTimeout: 30_000,
        },
      },
      { test: { name: 'command-line', include: ['e2e/command-line/*.test.ts'], testTimeout: 30_000 } },
      { test: { name: 'frida', include: ['e2e/frida/*.test.ts'], testTimeout: 40_000 } },
      { test: { name: 'corpus', include: ['e2e/corpus*.test.ts'] } },
      { test: { name: 'package', include: ['e2e/package.test.ts'], testTimeout: 600_000 } },
      // These share the rig's one adb server, and some restart it.
      {
        test: {
          name: 'transport',
          include: ['e2e/transport/*.test.ts'],
          setupFiles,
          testTimeout: 60_000,
          fileParallelism: false,
        },
      },
    ],
    expect: { requireAssertions: true, poll: { timeout: 20_000 } },
  },
})
