// Imports go down or sideways, and never in a circle. Imports of types count too.
import { posix } from 'node:path'
import { circleFinder, type Edge } from './circles.ts'
import { featureFolderOf, type Import, importFault, type Source } from './source.ts'
import { type CoreLayer, PANEL, type Part, partOf, STACK_FILE } from './stack.ts'

interface Crossing {
  found: Import
  from: Part
  to: Part
}

/** Through an index.ts, a tab's code and both languages would be part of the first page. */
function isOwnChunk({ file, target, isLazy }: Import): boolean {
  if (isLazy) return file.startsWith(`${PANEL}/frame/`)
  return file.startsWith(`${PANEL}/frame/languages/`) && /\/texts(\.\w+)?\.ts$/.test(target ?? '')
}

function checkCrossing({ found, from, to }: Crossing): string | null {
  if (from.level >= 0 && to.level > from.level) return `${from.name} is below ${to.name}`
  const isPrivate = featureFolderOf(to.folder) && found.target !== `${to.folder}/index.ts` && !isOwnChunk(found)
  return isPrivate ? `${to.name} is used only through its index.ts` : null
}

function checkCrossings(crossings: readonly Crossing[]): Map<Import, string> {
  const edgeOf = ({ from, to }: Crossing): Edge => [from.folder, to.folder]
  const findCircle = circleFinder(crossings.filter(({ from, to }) => from.level === to.level).map(edgeOf))
  const reasons = new Map<Import, string>()
  for (const crossing of crossings) {
    const circle = findCircle(edgeOf(crossing))?.map((folder) => posix.basename(folder))
    const reason = checkCrossing(crossing) ?? (circle && `the folders form a circle, ${circle.join(' → ')}`)
    if (reason) reasons.set(crossing.found, reason)
  }
  return reasons
}

function fileCircleFaults(imports: readonly Import[]): string[] {
  const edges = imports.flatMap(({ file, target }): Edge[] => (target ? [[file, target]] : []))
  const circles = edges.map(circleFinder(edges)).filter((circle) => circle !== null)
  // Each edge of a circle finds it again.
  const distinct = new Map(circles.map((circle) => [circle.slice(1).sort().join(), circle]))
  return [...distinct.values()].map(([file = '', ...others]) => {
    const names = others.map((other) => posix.relative(posix.dirname(file), other))
    return `${file} is in a circle: it imports ${names.join(' → ')}.`
  })
}

function unlistedFaults(parts: readonly (Part | null)[]): string[] {
  const unlisted = new Set(parts.flatMap((part) => (part?.level === -1 ? part.folder : [])))
  const listOf = (folder: string): string => (folder.startsWith(PANEL) ? 'scripts/import-rules/stack.ts' : STACK_FILE)
  return [...unlisted].map((folder) => `${folder} is in no layer of ${listOf(folder)}.`)
}

function indexFaults(sources: readonly Source[]): string[] {
  return sources
    .filter(({ file }) => file === `${featureFolderOf(file)}/index.ts`)
    .filter(({ program }) => program.body.some((node) => node.type !== 'ExportNamedDeclaration' || !node.source))
    .map(({ file }) => `${file} may hold only exports from other files, named one by one.`)
}

export function layerFaults(sources: readonly Source[], coreLayers: readonly CoreLayer[]): string[] {
  const imports = sources.flatMap((source) => source.imports)
  const reasons = checkCrossings(
    imports.flatMap((found) => {
      const from = partOf(found.file, coreLayers)
      const to = found.target && partOf(found.target, coreLayers)
      return from && to && from.folder !== to.folder ? { found, from, to } : []
    }),
  )
  return [
    ...unlistedFaults(sources.map(({ file }) => partOf(file, coreLayers))),
    ...indexFaults(sources),
    ...[...reasons].map(([found, reason]) => importFault(found, reason)),
    // One upward import would otherwise put most files of a package in a circle.
    ...fileCircleFaults(imports.filter((found) => !reasons.has(found))),
  ]
}
