import react from '@vitejs/plugin-react'
import { defineConfig } from 'vite'

export default defineConfig({
  // Relative paths let the panel be served under any prefix.
  base: './',
  plugins: [react()],
  build: {
    outDir: '../../dist/panel',
    emptyOutDir: true,
    chunkSizeWarningLimit: 1000,
    license: { fileName: 'licenses.md' },
  },
})
