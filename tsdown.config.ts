import { defineConfig } from 'tsdown'

export default defineConfig([
  {
    entry: {
      cli: 'apps/cli/src/main.ts',
      dsh: 'apps/dsh/src/plugin.ts',
      'frida-runtime': 'apps/dsh/src/frida-runtime.ts',
    },
    platform: 'node',
    target: 'node22.19',
    dts: false,
  },
  // DSH loads this as a classic script.
  {
    entry: { 'dsh-client': 'apps/dsh/src/client/main.ts' },
    platform: 'browser',
    target: 'es2022',
    format: 'iife',
    outputOptions: { entryFileNames: '[name].js' },
    dts: false,
  },
])
