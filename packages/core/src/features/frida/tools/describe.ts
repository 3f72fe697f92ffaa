// Frida's results in words, for an agent.

import { showInvisible } from '@droiddeck/android'
import type { ScriptEvent } from '@droiddeck/frida'
import type { Message } from '@droiddeck/messages'
import type { SavingContext } from '../../../kernel/artifacts/artifacts.ts'
import { runsOf } from '../../../kernel/runs.ts'
import { clip, counted, fittingLines, TEXT_LIMIT, withCount } from '../../../kernel/text-form.ts'
import type { EventPage } from '../sessions/event-ring.ts'

const EVENT_CHARS = 1500
const ROOM = TEXT_LIMIT - 1200

export interface Page<Item> {
  items: Item[]
  total: number
  offset: number
  limit: number
  truncated: boolean
}

export function eventText({ type, level, payload, data, truncated, originalBytes }: ScriptEvent): string {
  const { description, stack } = Object(payload)
  const text = typeof payload === 'string' ? payload : type === 'error' ? stack || description : JSON.stringify(payload)
  const bytes = data === undefined ? '' : ` + bytes in base64: ${data}`
  return `${type === 'log' ? `console.${level}` : type}${truncated && originalBytes ? ` (cut from ${originalBytes} bytes)` : ''}: ${text}${bytes}`
}

/** The last line's cursor follows the last event that is shown. */
export async function eventsText(
  page: EventPage & { ended: Message | null },
  { services, caller }: SavingContext,
): Promise<string> {
  const { events, droppedCount, ended, remaining, nextCursor } = page
  const texts = events.map((event) => ({ event, text: eventText(event) }))
  const runs = [...runsOf(texts, (a, b) => a.text === b.text)]
  const lines = runs.map(([{ event, text }, ...repeats]) =>
    withCount(clip(`#${event.seq} ${showInvisible(clip(text, EVENT_CHARS))}`, EVENT_CHARS), repeats.length + 1),
  )
  const shown = fittingLines(lines, ROOM)
  const shownEvents = runs.slice(0, shown.length).flat()
  const more = remaining + events.length - shownEvents.length
  const long = shownEvents
    .filter(({ text }) => text.length > EVENT_CHARS - 20)
    .map(({ event }) => JSON.stringify(event))
  const file = long[0] && (await services.artifacts.save(caller, 'events.txt', `${long.join('\n')}\n`))
  return [
    `${counted(shownEvents.length, 'event')}.${droppedCount > 0 ? ` ${droppedCount} before them were dropped: the buffer was full.` : ''}`,
    ended && `The script has ended. ${showInvisible(clip(String(ended), 300))}`,
    ...shown,
    file && `The long ones are whole in ${file.path}`,
    (more > 0 || !ended) &&
      `${more > 0 ? `${more} more are waiting. ` : ''}Read on with cursor ${shownEvents.at(-1)?.event.seq ?? nextCursor}.`,
  ]
    .filter(Boolean)
    .join('\n')
}

/** The last line's offset follows the last item that is shown. */
export function pageText<Item>({ items, total, offset }: Page<Item>, lineOf: (item: Item) => string): string {
  const shown = fittingLines(
    items.map((item) => clip(showInvisible(lineOf(item)), 500)),
    ROOM,
  )
  const end = offset + shown.length
  const head =
    shown[0] === undefined
      ? `None${total > 0 ? ` from offset ${offset}, of ${total}` : ''}.`
      : `${offset + 1} to ${end} of ${total}.`
  return [head, ...shown, ...(end < total ? [`Go on with offset ${end}.`] : [])].join('\n')
}

export async function valueText(value: unknown, { services, caller }: SavingContext): Promise<string> {
  const json = JSON.stringify(value)
  const text = showInvisible(json.slice(0, TEXT_LIMIT))
  if (text.length <= ROOM) return `It returned: ${text}`
  const file = await services.artifacts.save(caller, 'result.txt', json)
  return `It returned ${json.length} characters of JSON, which start: ${clip(text, ROOM)}\nAll of it is in ${file.path}`
}
