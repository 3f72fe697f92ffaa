// What DSH's loader knows of the profile: the other plugins, and the patches that it applied or skipped in silence.
import type { Host, Row } from './host.ts'

/** The start of a tool's name. */
export type Family = 'adb' | 'frida'

export interface ReplacedPlugin {
  name: string
  family: Family
}

/** A row of a patch file whose settings do not reach DroidDeck. */
export interface IgnoredRow {
  id: string
  /** The id that the row should have. */
  rightId: string
  family: Family
  /** It is addressed to another id or name, or has its settings outside `config`. */
  cause: 'address' | 'placement'
  keys: string[]
}

type Patch = Record<string, unknown>

/** dsh-plugin-adb is the earlier name of dsh-go-plugin-adb. A row's name is a package's or a path through one. */
const REPLACED_PACKAGE = /(?:^|[\\/])((?:@[\w.-]+\/)?(dsh-adb|dsh-(?:go-)?plugin-adb|frida-dsh-plugin))(?:$|[\\/])/
const OUR_PACKAGE = /^droiddeck(\/|$)/
/** Of a row's id, and the name that our cordis.patch.yml gives it. */
const OUR_ROWS = new Map([
  ['droiddeck', 'droiddeck'],
  ['droiddeck-frida', 'droiddeck/frida-runtime'],
  ['frida-runtime', 'droiddeck/frida-runtime'],
  ['frida-tools', 'droiddeck/frida-runtime'],
])
const LOADER_KEYS = ['id', 'name', 'config', 'disabled', 'group', 'inject', 'intercept', 'isolate']

const rowsOf = (host: Host): Row[] => [...(host.get('loader')?.entries() ?? [])]

const configKeys = (config: unknown): string[] => Object.keys(Object(config))

/** Every layer's patches, in the order of applying, are the config of the loader's root row. */
function patchesOf(host: Host): Patch[] {
  const patches: Patch[] = rowsOf(host).flatMap(({ options }) =>
    options.name === 'cordis:include' ? (Object(options.config).patches ?? []) : [],
  )
  return patches.filter(({ insert }) => !insert)
}

/** The loader resolves modules from the profile's folder. */
export function profileName(host: Host): string {
  return /\/profiles\/([^/]+)\/$/.exec(host.baseUrl ?? '')?.[1] ?? 'PROFILE'
}

/** The names of other plugins that may have tools named as ours are. */
export function androidPlugins(host: Host): string[] {
  return rowsOf(host)
    .filter(
      ({ disabled, options: { id, name } }) => !disabled && !OUR_PACKAGE.test(name) && /adb|frida/i.test(id + name),
    )
    .map(({ options }) => options.name)
}

export function replacedPlugins(host: Host): ReplacedPlugin[] {
  const names = new Set(androidPlugins(host).flatMap((name) => REPLACED_PACKAGE.exec(name)?.[1] ?? []))
  return [...names].map((name) => ({ name, family: name.includes('frida') ? 'frida' : 'adb' }))
}

/** frida-dsh-plugin's row for its tools. It counts whatever `name` it gives, though DSH skips it for a name not ours. */
export function areFridaToolsOff(host: Host): boolean {
  const group = rowsOf(host).find(({ options }) => options.id === 'droiddeck-frida')?.options.config
  const rows: Patch[] = [...(Array.isArray(group) ? group : []), ...patchesOf(host)]
  return Boolean(rows.findLast((row) => row.id === 'frida-tools' && 'disabled' in row)?.disabled)
}

/** Whether a patch is written for DroidDeck or for a plugin that it replaces, and not for some other plugin. */
function isMeantForUs({ id = '', name = '' }: Patch, rows: Row[]): boolean {
  if (OUR_ROWS.has(String(id))) return true
  const isOurKind = (text: unknown): boolean =>
    /^droid\W?deck/i.test(String(text)) || REPLACED_PACKAGE.test(String(text))
  const target = rows.find(({ options }) => options.id === id)
  return target ? REPLACED_PACKAGE.test(target.options.name) : isOurKind(id) || isOurKind(name)
}

/**
 * DSH applies a patch only if a row has its id, and its name too if it gives one. A skipped patch loses nothing where
 * the right row sets the same keys, as when the patch in DSH's home serves another profile's dsh-adb.
 */
export function ignoredRows(host: Host): IgnoredRow[] {
  const rows = rowsOf(host)
  const patches = patchesOf(host).filter((patch) => isMeantForUs(patch, rows))
  const isApplied = ({ id, name }: Patch): boolean =>
    OUR_ROWS.has(String(id)) && (!name || name === OUR_ROWS.get(String(id)))
  return patches.flatMap((patch): IgnoredRow[] => {
    const id = String(patch.id ?? patch.name)
    const family = id !== 'droiddeck' && /frida/.test(`${id} ${patch.name}`) ? 'frida' : 'adb'
    const rightId = family === 'frida' ? 'frida-runtime' : 'droiddeck'
    const misplaced = Object.keys(patch).filter((key) => !LOADER_KEYS.includes(key))
    if (misplaced.length > 0) return [{ id, rightId, family, cause: 'placement', keys: misplaced }]
    if (isApplied(patch) && id !== 'frida-tools') return []
    const inForce = configKeys(patches.findLast((one) => one.id === rightId && isApplied(one) && one.config)?.config)
    const keys = configKeys(patch.config).filter((key) => !inForce.includes(key))
    // Turning off an older plugin's own row asks nothing of DroidDeck.
    if (patch.disabled && id === rightId) keys.push('disabled')
    return keys.length > 0 ? [{ id, rightId, family, cause: 'address', keys }] : []
  })
}
