// What code can know of another part without importing it: a tool's name, or a property of an object that it is given.
import { type Node, Visitor } from 'oxc-parser'
import { constantText, importFault, type Source } from './source.ts'
import { CORE, KERNEL } from './stack.ts'

const LOGS = `${CORE}/features/logs`

/** The kernel names no tool and no family of tools, even in a comment. */
export function kernelFaults(sources: readonly Source[]): string[] {
  const families = sources
    .filter(({ file }) => file.startsWith(`${CORE}/features/`))
    .flatMap(({ text }) => [...text.matchAll(/\bname: '([a-z]+)_\w+'/g)].map(([, family]) => family))
  const toolNames = [...new Set(families)].map((family) => String.raw`\b${family}_\w*`)
  const featureName = new RegExp([...toolNames, '[Ff]rida|FRIDA'].join('|'), 'g')
  return sources
    .filter(({ file }) => file.startsWith(`${KERNEL}/`))
    .flatMap(({ file, text }) => {
      const names = [...new Set(text.match(featureName))]
      return names.length > 0 ? `${file} names ${names.join(', ')}: the kernel names no feature.` : []
    })
}

function readsRing({ program }: Source): boolean {
  const properties: Node[] = []
  new Visitor({
    MemberExpression: ({ property }) => void properties.push(property),
    ObjectPattern: (pattern) =>
      void properties.push(...pattern.properties.map((one) => ('key' in one ? one.key : one))),
  }).visit(program)
  return properties.some((node) => (node.type === 'Identifier' ? node.name : constantText(node)) === 'ring')
}

/** Other features read a log through LogStore, so that the way it is stored can change. */
export function ringFaults(sources: readonly Source[]): string[] {
  const exported = sources
    .flatMap(({ imports }) => imports)
    .filter(({ file, target }) => file === `${LOGS}/index.ts` && target?.includes('/ring/'))
  const readers = sources.filter(({ file }) => !file.startsWith(`${LOGS}/`)).filter(readsRing)
  return [
    ...exported.map((found) => importFault(found, 'the ring is private to logs')),
    ...readers.map(({ file }) => `${file} reads a log's ring, which is private to logs. Use LogStore.`),
  ]
}
