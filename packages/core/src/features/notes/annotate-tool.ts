import { sharedRow, showInvisible } from '@droiddeck/android'
import { verbatim } from '@droiddeck/messages'
import { z } from 'zod'
import type { Call } from '../../kernel/calls/tool.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import { refusedWith } from '../../kernel/input/schema-message.ts'
import type { Origin } from '../../kernel/ledger/operation.ts'
import { clip } from '../../kernel/text-form.ts'
import type { CrashHistory } from '../crashes/index.ts'
import { type Device, serialParameter } from '../devices/index.ts'
import { formatRow } from '../logs/index.ts'
import { maybeDeviceTool, type NotesServices } from './feature.ts'
import { messages } from './messages.ts'
import type { Note } from './service.ts'

/** What a note is pinned to. */
type Anchor = Omit<Note, 'id' | 'note' | 'caller' | 'createdAt'> & { description: string; origin?: Origin }

async function rowAnchor(
  { services: { logs, devices }, caller, signal }: Call<unknown, NotesServices>,
  device: Device,
  cursor: string,
): Promise<Anchor> {
  const source = logs.sourceOf(device)
  const seq = await logs.store.seqOf(source, { cursor })
  const [found] = await logs.store.locate(source, [{ seq }], signal)
  if (!found) throw new DroidDeckError('CURSOR_EXPIRED', messages.rowEvicted())
  const deviceKey = devices.historyKey(device)
  if (deviceKey === null) throw device.unusable()
  const { row, stamp, loggedAt } = found
  return {
    deviceKey,
    time: stamp,
    occurredAt: loggedAt,
    package: 'package' in row ? row.package : null,
    crash: null,
    cursor,
    line: formatRow(row),
    description: formatRow(caller.kind === 'agent' ? sharedRow(row) : row).split('\n')[0] ?? '',
  }
}

function crashAnchor(history: CrashHistory, id: number): Anchor {
  const row = history.row(id)
  if (!row || row.deviceKey === null) throw new DroidDeckError('ISSUE_NOT_FOUND', messages.noSuchCrash({ crash: id }))
  const { deviceKey, time, occurredAt, process, timeText, serial } = row
  return {
    deviceKey,
    time,
    occurredAt,
    package: row.package,
    crash: id,
    cursor: null,
    line: null,
    description: `the crash of ${process ?? 'a process'} at ${timeText}`,
    origin: { serial, deviceKey, simulated: Boolean(row.simulated) },
  }
}

export const annotateTool = maybeDeviceTool(({ cursor }) => cursor !== undefined, {
  name: 'adb_annotate',
  description: 'Pins your finding to a log row or a crash, where the person sees it in the panel.',
  input: z
    .strictObject({
      serial: serialParameter,
      cursor: z
        .string()
        .regex(/^[\da-f]{8}:\d+$/, refusedWith(messages.notACursor()))
        .optional()
        .describe("A row's, not the one to read on from. adb_logcat names that of the last entry it shows."),
      crashId: z.int().min(1).optional(),
      note: z.string().trim().min(1, refusedWith(messages.empty())).max(2000),
    })
    .refine(({ cursor, crashId }) => !cursor !== !crashId, refusedWith(messages.cursorOrCrash())),
  // A note needs no approval. The effect is a function so that hosts do not list the tool as read-only.
  effect: () => 'read',
  action: ({ cursor, crashId }) => ({
    name: 'annotate',
    params: { cursor, crashId },
    summary: crashId ? messages.pinToCrash({ crash: crashId }) : messages.pinToRow(),
  }),
  async plan(call) {
    const { device, input, services, caller } = call
    const { description, origin, ...anchor } = device
      ? await rowAnchor(call, device, input.cursor ?? '')
      : crashAnchor(services.crashes.history, input.crashId ?? 0)
    return {
      package: anchor.package ?? undefined,
      origin,
      ending: () => ({ outcome: 'ok', message: verbatim(input.note) }),
      run: async () => ({
        id: services.notes.add({ ...anchor, note: input.note, caller: caller.name }),
        pinnedTo: description,
      }),
    }
  },
  text: ({ pinnedTo }) => `Pinned to: ${clip(showInvisible(pinnedTo), 400)}`,
})
