import { defineConfig } from 'tsdown'

export default defineConfig({
  entry: { cli: 'apps/cli/src/main.ts' },
  platform: 'node',
  target: 'node22.19',
  dts: false,
})
