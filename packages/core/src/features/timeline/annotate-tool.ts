import { sharedRow, showInvisible } from '@droiddeck/android'
import { z } from 'zod'
import type { Context } from '../../kernel/calls/context.ts'
import type { Plan } from '../../kernel/calls/tool.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import { clip } from '../../kernel/text-form.ts'
import type { Device } from '../devices/index.ts'
import { serialParameter } from '../devices/index.ts'
import { formatRow, rowAt } from '../logs/index.ts'
import type { TimelineServices } from './feature.ts'
import { maybeDeviceTool } from './feature.ts'
import type { Note } from './service.ts'

type Place = Omit<Note, 'id' | 'note' | 'caller' | 'createdAt'> &
  Pick<Plan<unknown>, 'origin'> & { description: string }

function rowPlace({ services, caller }: Context<TimelineServices>, device: Device, cursor: string): Place {
  const log = services.logs.of(device)
  const found = rowAt(log, log.ring.seqOf(cursor))
  if (!found) throw new DroidDeckError('CURSOR_EXPIRED', 'That row is no longer in the buffer.')
  const deviceKey = services.devices.historyKey(device)
  if (deviceKey === null) throw device.unusable()
  const { row, time } = found
  const line = formatRow(row)
  const name = 'package' in row ? row.package : null
  const occurredAt = log.ring.loggedAt(row.seq) ?? time
  return {
    deviceKey,
    time,
    occurredAt,
    package: name,
    crash: null,
    cursor,
    line,
    description: formatRow(caller.kind === 'agent' ? sharedRow(row) : row).split('\n')[0] ?? '',
  }
}

function crashPlace({ services }: Context<TimelineServices>, id: number): Place {
  const row = services.crashes.history.row(id)
  if (!row?.issue || row.deviceKey === null)
    throw new DroidDeckError(
      'ISSUE_NOT_FOUND',
      `There is no crash ${id}. adb_watch_crash and adb_crash_report give each one's crashId.`,
    )
  const { deviceKey, time, occurredAt, package: name, process, timeText } = row
  const description = `the crash of ${process ?? 'a process'} at ${timeText}`
  return {
    deviceKey,
    time,
    occurredAt,
    package: name,
    crash: id,
    cursor: null,
    line: null,
    description,
    origin: { serial: row.serial, deviceKey, simulated: Boolean(row.simulated) },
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
        .regex(/^[\da-f]{8}:\d+$/, "expected a row's cursor, as adb_logcat names it")
        .optional()
        .describe("A row's, not the one to read on from. adb_logcat names that of the last entry it shows."),
      crashId: z.int().min(1).optional(),
      note: z.string().trim().min(1, 'is empty').max(2000),
    })
    .refine(({ cursor, crashId }) => !cursor !== !crashId, 'give either cursor or crashId'),
  // It never asks. As a function, it does not have hosts list the tool as read-only.
  effect: () => 'read',
  summary: ({ crashId }) => `Pin a note to ${crashId ? `crash ${crashId}` : 'a log row'}`,
  plan(call) {
    const { device, input, services, caller } = call
    const { description, origin, ...place } = device
      ? rowPlace(call, device, input.cursor ?? '')
      : crashPlace(call, input.crashId ?? 0)
    return {
      package: place.package ?? undefined,
      origin,
      ending: () => ({ outcome: 'ok', message: input.note }),
      run: async () => ({
        id: services.timeline.add({ ...place, note: input.note, caller: String(caller.name) }),
        pinnedTo: description,
      }),
    }
  },
  text: ({ pinnedTo }) => `Pinned to: ${clip(showInvisible(pinnedTo), 400)}`,
})
