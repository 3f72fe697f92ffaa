import { exportPages } from './parts/paging.ts'

// A thread's registers are left out, since they hold the app's data.
exportPages(
  () => Process.enumerateThreads(),
  ({ id, name, state }) => ({ id, name: name ?? null, state }),
)
