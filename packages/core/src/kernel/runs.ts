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
