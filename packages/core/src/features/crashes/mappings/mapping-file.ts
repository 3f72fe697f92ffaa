// Reads an R8 mapping file, and says whether it fits a trace.
import { createReadStream } from 'node:fs'
import { classNamesIn, LineCutter, Mapping, mappingIdOf } from '@droiddeck/android'
import type { Message } from '@droiddeck/messages'
import { DroidDeckError } from '../../../kernel/error.ts'
import { onHostFile, requireFile, textDecoderFor } from '../../../kernel/host-files/host-io.ts'
import { messages } from '../messages.ts'

const MAX_MAPPING_BYTES = 2 * 1024 ** 3

/** `texts` are the traces that it is wanted for. With none, only its header is read. */
export async function readMapping(path: string, texts: readonly string[], signal: AbortSignal): Promise<Mapping> {
  const mapping = new Mapping(new Set(texts.flatMap(classNamesIn)))
  const lines = new LineCutter((line) => mapping.add(line))
  let decoder: TextDecoder | undefined
  await requireFile(path, MAX_MAPPING_BYTES)
  await onHostFile(path, async () => {
    for await (const chunk of createReadStream(path, { signal })) {
      decoder ??= textDecoderFor(chunk)
      lines.push(decoder.decode(chunk, { stream: true }))
      if (texts.length === 0 || mapping.classCount === 0) break
    }
  })
  lines.end()
  if (mapping.classCount > 0) return mapping
  throw new DroidDeckError('FILE_UNREADABLE', messages.notAMapping({ path }))
}

/** Why this mapping cannot be a trace's, or null. Without an id in the trace, only a total mismatch shows. */
export function whyForeign(mapping: Mapping, text: string): Message | null {
  const id = mappingIdOf(text)
  if (id !== null && mapping.id !== null && id !== mapping.id)
    return messages.otherMappingId({ found: mapping.id, needed: id })
  return classNamesIn(text).some((name) => mapping.classes.has(name)) ? null : messages.noClassInMapping()
}

/** Only an id proves whose build a mapping is. Class names recur from build to build, with other meanings. */
export const isVerifiedBy = (mappingId: string | null | undefined, traceId: string | null): boolean =>
  traceId !== null && traceId === mappingId
