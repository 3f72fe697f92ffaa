import { text } from 'node:stream/consumers'
import { promisify } from 'node:util'
import { fromBuffer } from 'yauzl'

/** The files of a zip as text, by name. */
export async function unzipped(base64) {
  const zip = await promisify(fromBuffer)(Buffer.from(base64, 'base64'))
  const entries = []
  await new Promise((resolve) => zip.on('entry', (entry) => entries.push(entry)).on('end', resolve))
  const open = promisify(zip.openReadStream.bind(zip))
  return Object.fromEntries(await Promise.all(entries.map(async (one) => [one.fileName, await text(await open(one))])))
}
