// The layers of core and of the panel, and the layer that a file is in.
import { posix } from 'node:path'
import { featureFolderOf, parseSource } from './source.ts'

export const CORE = 'packages/core/src'
export const PANEL = 'apps/panel/src'
export const KERNEL = `${CORE}/kernel`
export const STACK_FILE = `${CORE}/stack.ts`

export interface CoreLayer {
  name: string
  features: string[]
}

/** The lowest is first. A folder of the panel that is not listed here is a fault. */
const PANEL_LAYERS = [['ui'], ['backend', 'dsh', 'i18n', 'routing'], ['shared'], ['features'], ['frame', 'main.tsx']]

/** These are lists for all features together: the config file's schema, the migrations and the error codes. */
const BELOW_KERNEL = ['settings', 'migrations', 'error-codes.ts']

/** The layers under the headings of stack.ts, the lowest first. A feature is named by its folder. */
export function readCoreLayers(stack: string): CoreLayer[] {
  const [, ...sections] = stack.split(/^\/\/ Layer: /m)
  return sections.map((section) => ({
    name: section.split('\n', 1).join().trim(),
    features: parseSource(STACK_FILE, `// ${section}`).imports.map(({ specifier }) =>
      posix.basename(posix.dirname(specifier)),
    ),
  }))
}

/** A feature, or another folder that has a position in a stack. */
export interface Part {
  folder: string
  name: string
  /** 0 is the lowest layer, and -1 means that no layer lists the part. */
  level: number
}

/** The part that a file belongs to, or null in a package without layers. */
export function partOf(file: string, coreLayers: readonly CoreLayer[]): Part | null {
  const root = [CORE, PANEL].find((folder) => file.startsWith(`${folder}/`))
  if (!root) return null
  const [top = ''] = file.slice(root.length + 1).split('/')
  const folder = featureFolderOf(file) ?? `${root}/${top}`
  const name = posix.basename(folder)
  if (root === PANEL) return { folder, name, level: PANEL_LAYERS.findIndex((layer) => layer.includes(top)) }
  if (BELOW_KERNEL.includes(top)) return { folder, name, level: 0 }
  if (top === 'kernel') return { folder, name, level: 1 }
  if (top !== 'features') return { folder: CORE, name: "core's wiring", level: coreLayers.length + 2 }
  const index = coreLayers.findIndex(({ features }) => features.includes(name))
  return { folder, name, level: index < 0 ? -1 : index + 2 }
}
