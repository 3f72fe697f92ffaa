import react from '@vitejs/plugin-react'
import { defineConfig, type Plugin } from 'vite'

/** React Aria has its own texts in 34 languages. Those that the panel does not speak are left out. */
const onlyOurLanguages: Plugin = {
  name: 'only-our-languages',
  load: {
    filter: { id: /react-(aria|stately)[^/]*\/dist\/private\/intl\/(.*\/)?(?!en-US|zh-CN)[a-z]{2}-[A-Z]{2}\.m?js$/ },
    handler: () => 'export default undefined',
  },
}

export default defineConfig({
  // Relative paths let the panel be served under any prefix.
  base: './',
  plugins: [react(), onlyOurLanguages],
  build: {
    outDir: '../../dist/panel',
    emptyOutDir: true,
    chunkSizeWarningLimit: 1000,
    license: { fileName: 'licenses.md' },
    // What the first page needs comes as one file, and not as thirty that compress worse.
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: 'first-page', tags: ['$initial'] }] } } },
  },
})
