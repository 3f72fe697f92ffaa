import { exportPages } from './parts/paging.ts'

exportPages(
  ({ module }: { module: string }) => Process.getModuleByName(module).enumerateExports(),
  ({ name, type, address }) => ({ name, type, address }),
)
