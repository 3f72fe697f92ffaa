const DEFAULT_LIMIT = 100
const MAX_LIMIT = 500

/** Exports `run(offset, limit)`. The list is taken anew at offset 0, and stands still while it is paged through. */
export function exportPages<Options, Item>(
  list: (options: Options) => Item[],
  describe: (item: Item) => unknown,
): void {
  let options = {} as Options
  let items = null as Item[] | null
  rpc.exports = {
    init(given: Options): void {
      options = given
    },
    // Frida passes null for an argument that is left out.
    run(from: number | null, most: number | null): object {
      const offset = from ?? 0
      const limit = most ?? DEFAULT_LIMIT
      if (!Number.isInteger(offset) || offset < 0) throw new Error('offset must be a whole number, 0 or more')
      if (!Number.isInteger(limit) || limit < 1 || limit > MAX_LIMIT)
        throw new Error(`limit must be from 1 to ${MAX_LIMIT}`)
      if (offset === 0 || !items) items = list(options)
      const total = items.length
      return {
        items: items.slice(offset, offset + limit).map(describe),
        total,
        offset,
        limit,
        truncated: offset + limit < total,
      }
    },
  }
}
