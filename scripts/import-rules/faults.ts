import { layerFaults } from './layers.ts'
import { checkPackage, reachesCore } from './packages.ts'
import { PICTURE_FILE, pictureFaults } from './picture.ts'
import { kernelFaults, ringFaults } from './privacy.ts'
import { importFault, parseSource } from './source.ts'
import { readCoreLayers, STACK_FILE } from './stack.ts'
import { tableFaults } from './tables.ts'

/**
 * Every breach of the rules, each as a sentence that starts with a path. `files` has the text of each source file and
 * of the page with the picture. `published` are the root package's dependencies.
 */
export function findFaults(files: Record<string, string>, published: readonly string[]): string[] {
  const sources = Object.entries(files)
    .filter(([file]) => /\.tsx?$/.test(file) && !/\.(test|typecheck)\.ts$/.test(file))
    .map(([file, text]) => parseSource(file, text))
  const coreLayers = readCoreLayers(files[STACK_FILE] ?? '')
  const packageFaults = sources
    .flatMap(({ imports }) => imports)
    .flatMap((found) => {
      const reason = checkPackage(found, published)
      return reason ? importFault(found, reason) : []
    })
  const faults = [
    ...packageFaults,
    ...layerFaults(sources, coreLayers),
    ...tableFaults(sources.filter(reachesCore)),
    ...kernelFaults(sources),
    ...ringFaults(sources.filter(reachesCore)),
    ...pictureFaults(files[PICTURE_FILE] ?? '', coreLayers),
  ]
  return [...new Set(faults)].sort()
}
