export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ?? Number.NaN
}

export const median = (values: readonly number[]): number => percentile(values, 0.5)

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

export const ms = (value: number): string => `${value.toFixed(value < 20 ? 1 : 0)} ms`

export const grouped = (count: number): string => count.toLocaleString('en')

export interface Figure {
  measure: string
  ours: string
  baseline: string
  /** Unset for a figure that has no target. */
  target?: { text: string; isMet: boolean }
}

export function ratioFigure(
  measure: string,
  ours: number,
  baselineName: string,
  baseline: number,
  limit?: number,
): Figure {
  const ratio = ours / baseline
  return {
    measure,
    ours: `${ms(ours)} (${ratio.toFixed(2)}×)`,
    baseline: `${baselineName}: ${ms(baseline)}`,
    target: limit === undefined ? undefined : { text: `${limit}×`, isMet: ratio <= limit },
  }
}

function tableRow({ measure, ours, baseline, target }: Figure): string {
  return `| ${measure} | ${ours} | ${baseline} | ${target ? `${target.text}, ${target.isMet ? 'met' : 'MISSED'}` : ''} |`
}

/** A fast wrong answer is no result. */
export function expectEqual(what: string, actual: unknown, expected: unknown): void {
  if (actual !== expected) throw new Error(`${what}: expected ${expected}, got ${actual}`)
}

/** Prints a Markdown table as the figures come, and has the process exit with 1 if a target is missed. */
export async function printFigures(figures: AsyncIterable<Figure>): Promise<void> {
  console.log('| Measure | DroidDeck | Baseline | Target |\n|---|---|---|---|')
  for await (const figure of figures) {
    console.log(tableRow(figure))
    if (figure.target?.isMet === false) process.exitCode = 1
  }
}
