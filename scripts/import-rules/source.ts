// A source file as the rules see it.
import { posix } from 'node:path'
import { type Expression, type Node, type ObjectExpression, type Program, parseSync, Visitor } from 'oxc-parser'

export interface Import {
  /** The importing file. Every path is from the repository's root, with forward slashes. */
  file: string
  specifier: string
  /** The imported file, or null for a package. */
  target: string | null
  isTypeOnly: boolean
  isLazy: boolean
}

export interface Source {
  file: string
  text: string
  program: Program
  imports: Import[]
  /** The string literals, and the templates with `?` for each value. */
  strings: string[]
}

/** The value of a string literal, or of a template without values. */
export function constantText(node: Node): unknown {
  if (node.type === 'TemplateLiteral' && node.expressions.length === 0) return node.quasis[0]?.value.cooked
  return node.type === 'Literal' ? node.value : null
}

export function parseSource(file: string, text: string): Source {
  const { program } = parseSync(file, text)
  const imports: Import[] = []
  const strings: string[] = []
  const add = (specifier: unknown, kind: 'type' | 'value' | 'lazy' = 'value'): void => {
    if (typeof specifier !== 'string') return
    const target = specifier.startsWith('.') ? posix.join(posix.dirname(file), specifier) : null
    imports.push({ file, specifier, target, isTypeOnly: kind === 'type', isLazy: kind === 'lazy' })
  }
  new Visitor({
    // With `import { type X }`, the module is still loaded, so only `import type` counts as a type.
    ImportDeclaration: ({ source, importKind }) => add(source.value, importKind),
    ExportNamedDeclaration: ({ source, exportKind }) => add(source?.value, exportKind),
    ExportAllDeclaration: ({ source, exportKind }) => add(source.value, exportKind),
    TSImportType: ({ source }) => add(source.value, 'type'),
    ImportExpression: ({ source }) => add(constantText(source), 'lazy'),
    Literal: ({ value }) => void (typeof value === 'string' && strings.push(value)),
    TemplateLiteral: ({ quasis }) => void strings.push(quasis.map(({ value }) => value.raw).join('?')),
  }).visit(program)
  return { file, text, program, imports, strings }
}

/** The expression without an `as const` or `satisfies` around it. */
function withoutType(expression: Expression): Expression {
  const isTyped = expression.type === 'TSAsExpression' || expression.type === 'TSSatisfiesExpression'
  return isTyped ? withoutType(expression.expression) : expression
}

export function propertiesOf({ properties }: ObjectExpression): [name: string, value: Expression][] {
  return properties.flatMap((property): [string, Expression][] =>
    property.type === 'Property' && property.key.type === 'Identifier'
      ? [[property.key.name, withoutType(property.value)]]
      : [],
  )
}

/** The folder of the feature that a file belongs to, in core or in the panel. */
export const featureFolderOf = (file: string): string | undefined => /^.*?\/src\/features\/[^/]+/.exec(file)?.[0]

export const importFault = ({ file, specifier }: Import, reason: string): string =>
  `${file} imports ${specifier}: ${reason}.`
