import { posix } from 'node:path'

export interface Import {
  /** From the repository's root, with forward slashes. */
  file: string
  specifier: string
  isTypeOnly: boolean
}

/** What each workspace package may import. `type:` allows its types alone. */
const ALLOWED: Record<string, readonly string[]> = {
  'packages/messages': [],
  'packages/android': [],
  'packages/adb': [],
  'packages/simulator': ['adb', 'android'],
  'packages/frida': [],
  'packages/core': ['adb', 'android', 'frida'],
  'packages/server': ['core'],
  'apps/cli': ['server', 'core', 'simulator', 'adb', 'android'],
  'apps/dsh': ['server', 'core', 'simulator'],
  'apps/panel': ['android', 'type:core'],
}
const RUNS_IN_BROWSER = ['packages/messages', 'packages/android', 'apps/panel']

const featureOf = (path: string): string | undefined => /\/src\/features\/([^/]+)\//.exec(path)?.[1]

function checkRelative({ file, specifier, isTypeOnly }: Import, owner: string): string | null {
  const target = posix.join(posix.dirname(file), specifier)
  if (!target.startsWith(`${owner}/`)) return target === 'package.json' ? null : 'it reaches outside its package'
  const from = featureOf(file)
  const to = featureOf(target)
  if (!to || to === from) return null
  const isService = owner === 'packages/core' && target.endsWith(`/features/${to}/index.ts`)
  if (owner === 'apps/panel' && target.endsWith(`/features/${to}/index.ts`) && from) return null
  if (from) return isService ? null : "a feature uses another only through that feature's service"
  const isBelowFeatures = /\/src\/(kernel|ui|backend)\//.test(file)
  return isBelowFeatures && !(isService && isTypeOnly) ? 'what features stand on does not depend on them' : null
}

/** Why an import is not allowed, or null. `published` are the root package's dependencies. */
export function checkImport(found: Import, published: readonly string[]): string | null {
  const { file, specifier, isTypeOnly } = found
  const owner = file.split('/').slice(0, 2).join('/')
  const allowed = ALLOWED[owner]
  if (!allowed) return `${owner} is not in scripts/import-rules.ts`
  if (specifier.startsWith('.')) return checkRelative(found, owner)
  if (specifier.startsWith('node:')) return RUNS_IN_BROWSER.includes(owner) ? `${owner} runs in the browser` : null

  const [name = '', workspacePackage] = /^(?:@droiddeck\/([^/]+)|@[^/]+\/[^/]+|[^/]+)/.exec(specifier) ?? []
  if (workspacePackage) {
    const isAllowed =
      workspacePackage === 'messages' ||
      allowed.includes(workspacePackage) ||
      (isTypeOnly && allowed.includes(`type:${workspacePackage}`))
    return isAllowed ? null : `${owner} may import ${allowed.join(', ') || 'no other package'}`
  }
  const isShipped = owner === 'apps/panel' || isTypeOnly || published.includes(name)
  return isShipped ? null : `${name} is not among the root package's dependencies, which are all that users install`
}
