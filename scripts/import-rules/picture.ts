// The picture of the stack in the docs shows what the code has.
import { HOSTS } from './packages.ts'
import type { CoreLayer } from './stack.ts'

export const PICTURE_FILE = 'docs/architecture.md'

const describe = ({ name, features }: CoreLayer): string => `${name}: ${features.toSorted().join(', ')}`

/**
 * A line has a layer's name and then its features, two or more spaces apart. Whatever follows those, or stands in
 * brackets, is a remark. A layer without a list is one feature of that name.
 */
function readLine(line: string): CoreLayer {
  const [name = '', list] = line.replace(/ ?\(.*?\)/g, '').split(/ {2,}/)
  const isOneFeature = !list || name === 'kernel'
  return { name, features: isOneFeature ? [name] : list.split(', ') }
}

export function pictureFaults(page: string, coreLayers: readonly CoreLayer[]): string[] {
  const block = /^```\w*\n(hosts .*?)\n```/ms.exec(page)?.[1]
  if (!block) return [`${PICTURE_FILE} has no picture of the stack: a fenced block whose first line is the hosts.`]
  const drawn = block.split('\n').map(readLine).map(describe)
  const built = [
    { name: 'hosts', features: HOSTS },
    ...coreLayers.toReversed(),
    { name: 'kernel', features: ['kernel'] },
  ].map(describe)
  return Array.from({ length: Math.max(drawn.length, built.length) }).flatMap((_, line) =>
    drawn[line] === built[line]
      ? []
      : `${PICTURE_FILE} shows "${drawn[line] ?? ''}" where the code has "${built[line] ?? ''}".`,
  )
}
