// The words of the backend's source, so that a phrasebook can be checked against them.
import { globSync, readFileSync } from 'node:fs'
import { type Node, parseSync } from 'oxc-parser'

export interface Wording {
  file: string
  /** What stands between the values of a template, and within one sentence. */
  words: string
  /** Whether a panel may show it. */
  isShown: boolean
}

const SOURCES = ['packages/{adb,android,core,frida,server}/src/**/*.ts', 'apps/{cli,dsh}/src/**/*.ts']

/** Parsers, the command line, and what is written for agents alone. */
const UNSHOWN_FILES = [
  /^packages\/android\/src\/(?!query\/(parse|terms))/,
  /^apps\//,
  /\/features\/doctor\//,
  /^packages\/(frida\/src\/(scripts|node-worker\/devices)|adb\/src\/device-list)\.ts$/,
  /\/(describe|skill|[\w-]+-text|text-form|[\w-]*config[\w-]*)\.ts$/,
  /\/kernel\/(catalogue|jobs|policy\/asker|store\/migrations)\.ts$/,
  /\/(crashes\/summary|logs\/(recorder|recorded-files)|search\/byte-search)\.ts$/,
  /^packages\/server\/src\/(unix-socket|web)\.ts$/,
]
const AGENTS_PROPERTIES = ['description', 'text', 'background']
const AGENTS_FUNCTION = /(Text|Lines?)$|^(text|linesOf|describe|describeProgress|formatDivider)$/
/** Their strings document a parameter, are looked for in a device's output, or are for developers. */
const UNSHOWN_CALLS = ['describe', 'includes', 'startsWith', 'indexOf', 'error', 'Error']
const SQL = /\b(SELECT|INSERT|UPDATE|DELETE|WHERE|PRAGMA|ORDER|AND|OR|IS|IN)\b|= :\w/

function hides(node: Node): boolean {
  if (node.type === 'Property') return node.key.type === 'Identifier' && AGENTS_PROPERTIES.includes(node.key.name)
  if (node.type === 'FunctionDeclaration') return AGENTS_FUNCTION.test(node.id?.name ?? '')
  if (node.type !== 'CallExpression' && node.type !== 'NewExpression') return false
  const callee = node.callee.type === 'MemberExpression' ? node.callee.property : node.callee
  return callee.type === 'Identifier' && UNSHOWN_CALLS.includes(callee.name)
}

function* wordingIn(value: unknown, file: string, isShown: boolean): Generator<Wording> {
  if (typeof value !== 'object' || value === null) return
  const node = value as Node
  const texts =
    node.type === 'TemplateLiteral'
      ? node.quasis.map((quasi) => quasi.value.cooked ?? '')
      : node.type === 'Literal' && typeof node.value === 'string'
        ? [node.value]
        : []
  const isSql = texts.some((text) => SQL.test(text))
  for (const words of texts.flatMap((text) => text.split(/\n|: |(?<=\S|^)\.(?: +|$)/)))
    yield { file, words: words.replace(/^[\s.,:]+|[\s.,:]+$/g, ''), isShown: isShown && !isSql }
  for (const [key, child] of Object.entries(node))
    yield* wordingIn(child, file, isShown && (key === 'callee' || !hides(node)))
}

export function backendWording(): Wording[] {
  return globSync(SOURCES)
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => !/\.(test|typecheck)\.ts$/.test(file))
    .flatMap((file) => {
      const { program } = parseSync(file, readFileSync(file, 'utf8'))
      return [...wordingIn(program, file, !UNSHOWN_FILES.some((pattern) => pattern.test(file)))]
    })
}
