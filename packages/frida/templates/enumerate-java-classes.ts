import { exportPages } from './parts/paging.ts'

function loadedClasses({ query = '' }: { query?: string }): string[] {
  if (!Java.available) throw new Error('This process has no Java VM')
  let names: string[] = []
  // `perform` would wait for a spawned app to be resumed.
  Java.performNow(() => {
    names = Java.enumerateLoadedClassesSync()
  })
  return names.filter((name) => name.toLowerCase().includes(query.toLowerCase())).sort()
}

exportPages(loadedClasses, (name) => ({ name }))
