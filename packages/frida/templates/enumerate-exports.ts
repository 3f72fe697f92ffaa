import { exportPages } from './parts/paging.ts'

exportPages(
  ({ module, query = '' }: { module: string; query?: string }) =>
    Process.getModuleByName(module)
      .enumerateExports()
      .filter(({ name }) => name.toLowerCase().includes(query.toLowerCase())),
  ({ name, type, address }) => ({ name, type, address }),
)
