import { readFile } from 'node:fs/promises'
import { basename } from 'node:path'
import { errorText } from '@droiddeck/core'
import { type Agent, type Host, warn } from './host.ts'

/**
 * DSH's reference to the image, or null unless this agent's model is known to take images. One sent to a model that
 * does not stays in the history, and fails every later turn.
 */
export async function attachImage(host: Host, agent: Agent | undefined, path: string): Promise<unknown> {
  try {
    const config = agent?.session.requestHeader()?.config
    const model = config && (await host.get('llm')?.resolveModelInfo(config.provider, config.model))
    if (!model?.inputModalities?.includes('image')) return null
    const image = { data: await readFile(path), mediaType: 'image/png', name: basename(path) } as const
    return (await host.get('attachments')?.saveImage(image)) ?? null
  } catch (error) {
    // The text has the file's path, so the call has still done its job.
    warn(`an image was not attached. ${errorText(error)}`)
    return null
  }
}
