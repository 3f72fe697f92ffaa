// The programs that a search of the history is measured against. Each gives its count of matching lines.
import { execFileSync, spawn } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'

const OUTPUT_ONLY = { stdio: ['ignore', 'pipe', 'inherit'] } satisfies { stdio: ['ignore', 'pipe', 'inherit'] }

/** It searches the files side by side. */
export async function ripgrepTotal(files: readonly string[], ...args: string[]): Promise<number> {
  const counts = await text(spawn('rg', ['-ic', '--no-filename', ...args, ...files], OUTPUT_ONLY).stdout)
  return counts.split('\n').reduce((total, count) => total + Number(count), 0)
}

/** At zstd's default level. */
export function compressEach(files: readonly string[]): string[] {
  execFileSync('zstd', ['-q', '-T0', ...files])
  return files.map((file) => `${file}.zst`)
}

/** lnav knows no threadtime text by itself. */
const THREADTIME_FORMAT = {
  $schema: 'https://lnav.org/schemas/format-v1.schema.json',
  threadtime_log: {
    regex: {
      line: {
        pattern: String.raw`^(?<timestamp>\d\d-\d\d \d\d:\d\d:\d\d\.\d{3}) +\d+ +\d+ (?<level>[VDIWEF]) (?<body>.*)$`,
      },
    },
    'timestamp-format': ['%m-%d %H:%M:%S.%L'],
    level: { trace: 'V', debug: 'D', info: 'I', warning: 'W', error: 'E', fatal: 'F' },
    sample: [{ line: '01-02 03:04:05.678   100   101 I Tag     : text' }],
  },
}

export async function lnavTotal(files: readonly string[], word: string, home: string): Promise<number> {
  const formats = join(home, '.lnav', 'formats', 'installed')
  mkdirSync(formats, { recursive: true })
  writeFileSync(join(formats, 'threadtime.json'), JSON.stringify(THREADTIME_FORMAT))
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home, LANG: 'C.UTF-8' }
  const lnav = spawn('lnav', ['-n', '-c', `:filter-in ${word}`, ...files], { ...OUTPUT_ONLY, env })
  return (await text(lnav.stdout)).split('\n').length - 1
}
