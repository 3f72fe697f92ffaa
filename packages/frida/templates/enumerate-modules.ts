import { exportPages } from './parts/paging.ts'

exportPages(
  () => Process.enumerateModules(),
  ({ name, base, size, path }) => ({ name, base, size, path }),
)
