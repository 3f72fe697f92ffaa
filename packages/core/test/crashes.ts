export const NOTES = 'com.example.notes'

export const thrown = (method = 'save') =>
  `java.lang.IllegalStateException: no draft\n\tat ${NOTES}.Editor.${method}(Editor.kt:7)\n\tat android.os.Looper.loop(Looper.java:1)`

/** The log entry of a Java crash of the demo app, logged now. */
export function javaCrash(pid, { text = thrown(), ...fields } = {}) {
  const message = `FATAL EXCEPTION: main\nProcess: ${NOTES}, PID: ${pid}\n${text}`
  return {
    time: Date.now(),
    pid,
    tid: pid,
    uid: 10142,
    buffer: 'crash',
    level: 'E',
    tag: 'AndroidRuntime',
    message,
    ...fields,
  }
}

export const OBFUSCATED = 'java.lang.Error\n\tat a.b.c(SourceFile:2)'
export const MAPPING = `# pg_map_id: abc\n${NOTES}.Editor -> a.b:\n    1:5:void save():11:15 -> c\n`

/** The demo app's process, for the simulator's `records.play…`. */
export const notesProcess = (pid) => ({ pid, uid: 10142, name: NOTES })

/** Android logs no trace for this one. */
export const OFFLINE = `java.lang.RuntimeException: sync failed\n\tat ${NOTES}.Sync.run(Sync.kt:3)
Caused by: java.net.UnknownHostException: Unable to resolve host "example.com"\n\tat ${NOTES}.Api.get(Api.kt:9)`

/** A backtrace in a library without symbols. */
export const strippedFrames = (offset, buildId = 'a1b2c3d4e5f60718') => [
  { path: `/data/app/${NOTES}/lib/arm64/libnotes.so`, offset, buildId },
  { path: '/apex/com.android.runtime/lib64/bionic/libc.so', offset: 0x5000, symbol: '__start_thread', buildId: '0f0f' },
]
