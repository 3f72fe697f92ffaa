import { styleText } from 'node:util'
import { type Level, messageLines, shortTime, showControls } from '@droiddeck/android'
import { dividerText, type StreamedLine, streamLogs } from '@droiddeck/core'
import { configFrom, interruption, type SharedFlags, withCore } from './runtime.ts'

interface LogsFlags extends SharedFlags {
  serial?: string[]
  all?: boolean
  file?: string
  since?: string
  until?: string
  follow?: boolean
  cursor?: string
  json?: boolean
}

type Style = Parameters<typeof styleText>[0]
type RowLine = Extract<StreamedLine, { loggedAt: unknown }>

const LEVEL_STYLES: Record<Level, Style | null> = {
  V: 'gray',
  D: 'cyan',
  I: null,
  W: 'yellow',
  E: 'red',
  F: ['red', 'bold'],
}

/** JSON leaves these as they are. A terminal acts on the controls, and some readers break a line at the others. */
const RAW_IN_JSON = /[\x7f-\x9f\u2028\u2029]/g

function jsonLine(line: StreamedLine): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
  return `${JSON.stringify(line).replace(RAW_IN_JSON, escaped)}\n`
}

const oneLine = (text: string): string => showControls(text).replaceAll('\n', '\u240a')

/** As `logcat -v threadtime`, less what a file does not write. */
function textLines(line: RowLine): string[] {
  if (line.kind !== 'entry') return [dividerText(line)]
  const ids = [line.pid, line.tid].flatMap((id) => (id === null ? [] : String(id).padStart(5)))
  const header = [...(line.time ? [shortTime(line.time)] : []), ...ids, line.level, oneLine(line.tag).padEnd(8)].join(
    ' ',
  )
  return messageLines(line.message).map((text) => `${header}: ${text}`)
}

function textFormat({ namesDevices }: { namesDevices: boolean }): (line: RowLine) => string {
  const hasColour = process.stdout.isTTY && process.stdout.hasColors()
  return (line) => {
    const prefix = namesDevices ? `[${oneLine(line.serial ?? '')}] ` : ''
    const style = line.kind === 'entry' ? LEVEL_STYLES[line.level] : line.kind === 'gap' ? 'magenta' : 'gray'
    const coloured = (text: string): string =>
      hasColour && style ? styleText(style, text, { validateStream: false }) : text
    return textLines(line)
      .map((text) => `${prefix}${coloured(text)}\n`)
      .join('')
  }
}

/** Settles once the reader has taken the text. false if the reader has gone. */
function write(text: string): Promise<boolean> {
  return new Promise((resolve, reject) => {
    process.stdout.write(text, (error?: NodeJS.ErrnoException | null) => {
      if (error && error.code !== 'EPIPE') reject(error)
      else resolve(!error)
    })
  })
}

/** With a history, its core reads the log of whichever DroidDeck is capturing, and captures only if none is. */
export async function logs(words: string[], flags: LogsFlags): Promise<void> {
  const { file, since, until, cursor, follow: follows = false, json } = flags
  const serials = flags.all ? '*' : flags.serial
  const request = { serials, file, query: words.join(' '), since, until, cursor, follows }
  const asText = textFormat({ namesDevices: [serials].flat().length > 1 || [serials].flat().includes('*') })
  const format = (line: StreamedLine): string => {
    if (line.kind === 'note') console.error(oneLine(String(line.message)))
    if (line.kind === 'failure') {
      console.error(oneLine(`${line.serial === null ? '' : `[${line.serial}] `}${line.code}: ${line.message}`))
      process.exitCode = 1
    }
    if (json) return line.kind === 'note' ? '' : jsonLine(line)
    return 'loggedAt' in line ? asText(line) : ''
  }
  const stop = interruption()
  await withCore(await configFrom(flags), async (context) => {
    try {
      for await (const lines of streamLogs(context, request, stop)) {
        const text = lines.map(format).join('')
        if (text && !(await write(text))) return
        stop.throwIfAborted()
      }
    } catch (error) {
      // Ctrl-C is how following ends.
      if (!(follows && stop.aborted)) throw error
    }
  })
}
