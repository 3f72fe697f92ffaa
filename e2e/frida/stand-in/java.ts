// A Java VM with 50,000 classes, one of which has a method that the app keeps calling.

interface Overload {
  argumentTypes: { className: string }[]
  implementation?(...args: unknown[]): unknown
  apply(self: unknown, args: unknown[]): unknown
}

const EDITOR = 'com.example.notes.Editor'

export function fakeJava(available: boolean): { api: object; run(): void } {
  const overloads: Overload[] = [
    { argumentTypes: [{ className: 'java.lang.String' }], apply: () => true },
    {
      argumentTypes: [{ className: 'int' }, { className: '[B' }],
      apply() {
        throw new Error('java.io.IOException: disk full')
      },
    },
  ]
  const waiting: (() => void)[] = []
  const api = {
    available,
    performNow: (work: () => void) => work(),
    // It waits for an app that is suspended.
    perform: (work: () => void) => waiting.push(work),
    enumerateLoadedClassesSync: () => [EDITOR, ...Array.from({ length: 49_999 }, (_, index) => `a.Class${index}`)],
    use(name: string) {
      if (name !== EDITOR) throw new Error(`java.lang.ClassNotFoundException: ${name}`)
      return { save: { overloads } }
    },
  }
  const run = (): void => {
    for (const work of waiting.splice(0)) work()
    overloads[0]?.implementation?.('x'.repeat(1000))
    try {
      overloads[1]?.implementation?.(7, new Int8Array(100))
    } catch {
      // The app handles it.
    }
  }
  return { api, run }
}
