// APKs for the demo device's apps: a real zip with a real compiled manifest, and no code.
import { buffer } from 'node:stream/consumers'
import { ATTRIBUTE_IDS, parseManifest, VALUE_TYPE, XML_CHUNK, xmlElements } from '@droiddeck/android'

const SIGNATURE = 'META-INF/CERT.RSA'
const NONE = 0xffffffff

export interface ApkFacts {
  package: string
  versionCode: number
  versionName: string | null
  split: string | null
  debuggable: boolean
  permissions: string[]
  /** Stands for the signing key. null for a real APK's, which the demo device cannot check. */
  signer: string | null
}

export interface ApkOptions extends Partial<ApkFacts> {
  package: string
  /** Tells two builds of one version apart, or gives one a size. */
  content?: string | Buffer
}

type Attributes = Record<string, string | number | boolean | null | undefined>

const words = (...values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer)
const halves = (...values: number[]): Buffer => Buffer.from(Uint16Array.from(values).buffer)

function chunk(type: number, header: Buffer, ...body: Buffer[]): Buffer {
  const rest = Buffer.concat([header, ...body])
  return Buffer.concat([halves(type, 8 + header.length), words(8 + rest.length), rest])
}

function compileManifest(root: Attributes, children: [name: string, Attributes][]): Buffer {
  // The names with resource ids come first, in the order of the ids.
  const strings = Object.keys(ATTRIBUTE_IDS)
  const indexOf = (text: string): number => (strings.includes(text) ? strings.indexOf(text) : strings.push(text) - 1)
  const attribute = ([name, value]: [string, Attributes[string]]): Buffer[] => {
    if (value === null || value === undefined) return []
    const type = typeof value === 'string' ? 'string' : typeof value === 'number' ? 'decimal' : 'boolean'
    const data = typeof value === 'string' ? indexOf(value) : value === true ? NONE : Number(value)
    return [words(NONE, indexOf(name), type === 'string' ? data : NONE, 8 | (VALUE_TYPE[type] << 24), data)]
  }
  const element = (name: string, attributes: Attributes, ...inner: Buffer[]): Buffer => {
    const encoded = Object.entries(attributes).flatMap(attribute)
    const named = words(NONE, indexOf(name))
    const start = chunk(XML_CHUNK.element, words(1, NONE), named, halves(20, 20, encoded.length, 0, 0, 0), ...encoded)
    return Buffer.concat([start, ...inner, chunk(XML_CHUNK.end, words(1, NONE), named)])
  }
  const tree = element('manifest', root, ...children.map(([name, attributes]) => element(name, attributes)))

  const encoded = strings.map((text) => Buffer.concat([halves(text.length), Buffer.from(`${text}\0`, 'utf16le')]))
  const offsets = encoded.map((_, index) => Buffer.concat(encoded.slice(0, index)).length)
  const padding = Buffer.alloc(Buffer.concat(encoded).length % 4)
  const poolHeader = words(strings.length, 0, 0, 28 + 4 * strings.length, 0)
  const pool = chunk(XML_CHUNK.strings, poolHeader, words(...offsets), ...encoded, padding)
  const ids = chunk(XML_CHUNK.resourceIds, words(), words(...Object.values(ATTRIBUTE_IDS)))
  return chunk(XML_CHUNK.document, words(), pool, ids, tree)
}

/** The same options give the same bytes. */
export async function makeApk(options: ApkOptions): Promise<Buffer> {
  const {
    versionCode = 1,
    versionName = `${versionCode}.0`,
    debuggable = true,
    permissions = [],
    signer,
    split,
  } = options
  const manifest = compileManifest({ versionCode, versionName, package: options.package, split }, [
    ...permissions.map((name): [string, Attributes] => ['uses-permission', { name }]),
    ['application', { debuggable }],
  ])
  const zip = new (await import('yazl')).ZipFile()
  const stored = { compress: false, mtime: new Date(2020, 0), forceDosTimestamp: true }
  zip.addBuffer(manifest, 'AndroidManifest.xml', stored)
  zip.addBuffer(Buffer.from(`demo key ${signer ?? 'debug'}`), SIGNATURE, stored)
  zip.addBuffer(Buffer.from(options.content ?? ''), 'assets/content', stored)
  zip.end()
  return buffer(zip.outputStream)
}

/** It throws for what is not an APK. */
export async function readApk(bytes: Buffer): Promise<ApkFacts> {
  const zip = await (await import('yauzl')).fromBufferPromise(bytes, { decodeStrings: false })
  const files = new Map<string, Buffer>()
  for await (const entry of zip.eachEntry()) {
    const isWanted =
      ['AndroidManifest.xml', SIGNATURE].includes(String(entry.fileName)) && entry.uncompressedSize < 2 ** 24
    if (isWanted) files.set(String(entry.fileName), await buffer(await zip.openReadStreamPromise(entry)))
  }
  const compiled = files.get('AndroidManifest.xml') ?? Buffer.alloc(0)
  const manifest = parseManifest(compiled)
  if (!manifest) throw new Error('no manifest')
  const elements = [...xmlElements(compiled)]
  const valuesOf = (element: string, id: number): unknown[] =>
    elements.filter(({ name }) => name === element).map(({ attributes }) => attributes.get(id))
  return {
    ...manifest,
    versionCode: manifest.versionCode ?? 0,
    debuggable: valuesOf('application', ATTRIBUTE_IDS.debuggable).some(Boolean),
    permissions: valuesOf('uses-permission', ATTRIBUTE_IDS.name).map(String),
    signer: /^demo key (.*)/.exec(String(files.get(SIGNATURE)))?.[1] ?? null,
  }
}
