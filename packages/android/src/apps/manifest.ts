import { type XmlElement, xmlElements } from './binary-xml.ts'
import { PACKAGE_NAME } from './packages.ts'

export interface Manifest {
  package: string
  /** As the package manager reports it, with versionCodeMajor in the upper 32 bits. */
  versionCode: number | null
  /** null also where it is a resource, which only the device can look up. */
  versionName: string | null
  /** null for a base APK. */
  split: string | null
}

/** From android.R.attr. */
export const ATTRIBUTE_IDS = {
  name: 0x01010003,
  debuggable: 0x0101000f,
  versionCode: 0x0101021b,
  versionName: 0x0101021c,
  versionCodeMajor: 0x01010576,
} as const

/** null for bytes that are not a compiled manifest. */
export function parseManifest(bytes: Uint8Array): Manifest | null {
  let root: XmlElement | undefined
  try {
    ;[root] = xmlElements(bytes)
  } catch (error) {
    if (error instanceof RangeError) return null
    throw error
  }
  if (!root) return null
  const { attributes } = root
  const text = (key: string | number): string | null => {
    const value = attributes.get(key)
    return typeof value === 'string' && value !== '' ? value : null
  }
  const name = text('package')
  if (name === null || !PACKAGE_NAME.test(name)) return null
  const code = attributes.get(ATTRIBUTE_IDS.versionCode)
  const major = attributes.get(ATTRIBUTE_IDS.versionCodeMajor)
  return {
    package: name,
    versionCode: typeof code === 'number' ? (typeof major === 'number' ? major : 0) * 2 ** 32 + code : null,
    versionName: text(ATTRIBUTE_IDS.versionName),
    split: text('split'),
  }
}
