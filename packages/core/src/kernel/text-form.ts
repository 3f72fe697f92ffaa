/** The most characters in a result's text form. */
export const TEXT_LIMIT = 8000

/** The first `limit` characters at most, never half of a surrogate pair. */
export function clip(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…`
}

/** As many leading lines as fit in `budget` characters, line breaks included. */
export function fittingLines(lines: Iterable<string>, budget: number): string[] {
  const kept: string[] = []
  let left = budget
  for (const line of lines) {
    left -= line.length + 1
    if (left < 0) break
    kept.push(line)
  }
  return kept
}

/** Runs of neighbours that `same` calls equal. */
export function* runsOf<Item>(
  items: Iterable<Item>,
  same: (a: Item, b: Item) => boolean,
): Generator<[Item, ...Item[]]> {
  let run: [Item, ...Item[]] | null = null
  for (const item of items) {
    if (run && same(run[0], item)) run.push(item)
    else {
      if (run) yield run
      run = [item]
    }
  }
  if (run) yield run
}

export function withCount(line: string, count: number): string {
  return count > 1 ? `${line} [×${count}]` : line
}
