import { showInvisible } from '@droiddeck/android'
import { crashText, type Inspection, inspectFile } from '@droiddeck/core'
import { interruption } from './runtime.ts'

function* describe({ kind, log, crashes, meminfo, gfxinfo, exits, notes }: Inspection): Generator<string> {
  const pairs = (values: object): string =>
    showInvisible(
      Object.entries(values)
        .map(([key, value]) => `${key} ${value ?? 'unknown'}`)
        .join(', '),
    )
  yield `Kind: ${kind}`
  if (log) yield `Log: ${log.entries} entries (${pairs(log.byLevel)}), and ${log.unparsedLines} lines that are no entry`
  for (const dump of [meminfo, gfxinfo, ...exits]) if (dump) yield pairs(dump)
  yield* notes.map(showInvisible)
  if (!meminfo && !gfxinfo && kind !== 'exit-info') yield `Crashes: ${crashes.length}`
  for (const [first, ...repeats] of Map.groupBy(crashes, ({ signature }) => signature).values()) {
    if (first) yield `\n${repeats.length > 0 ? `[×${repeats.length + 1}] ` : ''}${crashText(first, 20_000)}`
  }
}

export async function inspect(file: string, flags: { json?: boolean; mapping?: string }): Promise<void> {
  const found = await inspectFile(file, flags.mapping, interruption())
  if (flags.json) console.log(JSON.stringify(found, null, process.stdout.isTTY ? 2 : undefined))
  else for (const line of describe(found)) console.log(line)
}
