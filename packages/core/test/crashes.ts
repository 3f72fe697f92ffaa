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
