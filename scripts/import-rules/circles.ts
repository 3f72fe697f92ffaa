export type Edge = readonly [from: string, to: string]

/** Gives a function that finds the shortest circle through an edge, as `[from, to, …, from]`, or null for none. */
export function circleFinder(edges: readonly Edge[]): (edge: Edge) => string[] | null {
  const outgoing = Map.groupBy(edges, ([from]) => from)
  return ([start, next]) => {
    // A Map's iteration reaches what is added meanwhile, which makes this a breadth-first search.
    const paths = new Map([[next, [start, next]]])
    for (const [node, path] of paths) {
      if (node === start) return path
      for (const [, to] of outgoing.get(node) ?? []) if (!paths.has(to)) paths.set(to, [...path, to])
    }
    return null
  }
}
