import { createHash } from 'node:crypto'
import { showInvisible } from '@droiddeck/android'
import { type ScriptEvent, templateSource, withJavaBridge } from '@droiddeck/frida'
import { z } from 'zod'
import { DroidDeckError } from '../../../kernel/error.ts'
import { refusedWith } from '../../../kernel/input/schema-message.ts'
import type { Detail } from '../../../kernel/policy/review.ts'
import { clip, counted } from '../../../kernel/text-form.ts'
import { tool } from '../feature.ts'
import { messages } from '../messages.ts'
import { requireProfile } from '../policy.ts'
import { requireLive, type Script } from '../sessions/handles.ts'
import { TEMPLATE_NAMES, TEMPLATES, type TemplateName } from '../templates.ts'
import { eventsText, eventText, type Page, pageText, valueText } from './describe.ts'
import { handleParameter, locationOf, paramsOf, reviewOn } from './session-tools.ts'
import { FRIDA_RULES } from './tool-rules.ts'

const MAX_WAIT_MS = 600_000
/** Frida's Node binding answers these itself, or not at all. */
const isReserved = (name: string): boolean => name in {} || ['then', 'catch', 'finally'].includes(name)

interface Loadable extends Pick<Script, 'template' | 'label'> {
  source: string
  options: Record<string, string | number | undefined> | null
  shown: Detail
}

async function fromTemplate(template: TemplateName, given: unknown): Promise<Loadable> {
  const { options } = z.object({ options: TEMPLATES[template].options }).parse({ options: given ?? {} })
  const label = [template, ...Object.values(options).filter((value) => typeof value === 'string')].join(' ')
  const shown = { label: messages.templateLabel(), values: [template, JSON.stringify(options)] }
  return { template, label, options, shown, source: await templateSource(template) }
}

/** The ledger gets a hash and never the source, which may hold secrets. */
function fromSource(source: string, maxBytes: number): Loadable {
  const bytes = Buffer.byteLength(source)
  if (bytes > maxBytes) throw new DroidDeckError('LIMIT_EXCEEDED', messages.sourceTooLarge({ bytes, limit: maxBytes }))
  const hash = createHash('sha256').update(source).digest('hex').slice(0, 12)
  const label = messages.rawScript({ bytes, hash })
  return { template: null, label, options: null, source, shown: { label: messages.sourceLabel(), values: [source] } }
}

function failureIn({ template }: Script, events: readonly ScriptEvent[]): string | null {
  const thrown = events.find(({ type }) => type === 'error')
  const unhooked = template && events.find(({ payload }) => Object(payload).type === 'hook-failed')
  return thrown
    ? eventText(thrown).replace(/^error:? /, '')
    : unhooked
      ? `hook-failed: ${Object(unhooked.payload).reason}`
      : null
}

export const loadTool = tool({
  name: 'frida_load_script',
  description:
    'Loads a built-in template or raw JavaScript into a session. enumerate-* templates export run(offset, limit); trace-* send an event for each call.',
  input: z
    .strictObject({
      sessionId: handleParameter,
      template: z.enum(TEMPLATE_NAMES).optional(),
      options: z
        .looseObject({})
        .optional()
        .describe(
          'enumerate-exports: module, query. enumerate-java-classes: query. trace-native: module, export, argumentCount. trace-java: className, method.',
        ),
      source: z.string().min(1).optional().describe('Needs the full profile. Java is supplied.'),
    })
    .refine(({ template, source }) => !template !== !source, refusedWith(messages.templateOrSource()))
    .refine(({ options, source }) => !options || !source, refusedWith(messages.optionsNeedTemplate())),
  effect: 'change',
  ...FRIDA_RULES,
  action: ({ template, sessionId }) => ({
    name: 'load',
    params: { template },
    summary: template ? messages.loadTemplate({ template, sessionId }) : messages.loadScript({ sessionId }),
  }),
  async plan({ services: { frida }, caller, input: { sessionId, template, options, source = '' } }) {
    const { config } = frida
    requireProfile(
      config,
      template ? 'templates' : 'full',
      template ? messages.loadingTemplate() : messages.loadingSource(),
    )
    const { shown, ...loadable } = template
      ? await fromTemplate(template, options)
      : fromSource(source, config.maxScriptBytes)
    const session = requireLive(frida.handles.session(sessionId, caller))
    frida.checkRoomForScript(session)
    return {
      package: session.package ?? undefined,
      origin: frida.originOf(session.device),
      action: {
        name: 'load',
        params: { ...paramsOf(session), template, options: loadable.options ?? undefined },
        summary: messages.loadOn({ script: loadable.label, ...locationOf(session) }),
      },
      review: () => reviewOn(session.alias, [shown], template ? null : messages.rawScriptLoss()),
      async run({ signal }) {
        const source = await withJavaBridge(loadable.source, await session.worker.ready)
        const options = loadable.options && { ...loadable.options, isSuspended: session.suspendedAs !== null }
        const script = await frida.load(
          session,
          { ...loadable, source, options, rawSource: template ? null : loadable.source },
          signal,
        )
        const { events } = script.events.read(0, config.eventBufferSize)
        return { scriptId: script.id, nextCursor: 0, eventCount: script.events.total, error: failureIn(script, events) }
      },
    }
  },
  text({ scriptId, eventCount, error }, { input: { template } }) {
    const isPaged = template && TEMPLATES[template].isPaged
    const next = isPaged
      ? 'Call its export run with frida_call_rpc.'
      : `It has had ${counted(eventCount, 'event')} so far. Read from cursor 0.`
    return error
      ? `${scriptId} is loaded, but failed as it started: ${showInvisible(clip(error, 3000))}\n${next}`
      : `Loaded as ${scriptId}. ${next}`
  },
})

export const rpcTool = tool({
  name: 'frida_call_rpc',
  description: "Calls one of a script's rpc.exports, by its exact name.",
  input: z.strictObject({
    scriptId: handleParameter,
    exportName: z
      .string()
      .min(1)
      .max(200)
      .refine((name) => !isReserved(name), refusedWith(messages.reservedExport())),
    args: z.array(z.unknown()).max(100).default([]),
  }),
  effect: 'change',
  ...FRIDA_RULES,
  action: ({ exportName, scriptId }) => ({
    name: 'call',
    params: { exportName },
    summary: messages.call({ exportName, scriptId }),
  }),
  plan({ services: { frida }, caller, input: { scriptId, exportName: name, args } }) {
    requireProfile(frida.config, 'templates', messages.calling())
    const script = requireLive(frida.handles.script(scriptId, caller))
    const { session, template } = script
    // `init` would take options that nobody has checked or approved.
    if (template && (name !== 'run' || !TEMPLATES[template].isPaged)) {
      const why = TEMPLATES[template].isPaged ? messages.exportsRunAlone : messages.hasNoExports
      throw new DroidDeckError('ARGS_INVALID', why({ field: 'exportName', template }))
    }
    const json = JSON.stringify(args)
    if (Buffer.byteLength(json) > frida.config.maxScriptBytes)
      throw new DroidDeckError('LIMIT_EXCEEDED', messages.argumentsTooLarge({ limit: frida.config.maxScriptBytes }))
    return {
      package: session.package ?? undefined,
      origin: frida.originOf(session.device),
      action: {
        name: 'call',
        params: { ...paramsOf(session), exportName: name },
        summary: messages.callOn({ exportName: name, script: script.label, ...locationOf(session) }),
      },
      review: () =>
        reviewOn(
          session.alias,
          [{ label: messages.argumentsLabel(), values: [json] }],
          template ? null : messages.callLoss(),
        ),
      run: async ({ signal }) => ({
        result: await frida.ask(script, 'call', { script: scriptId, name, args }, signal),
        template,
      }),
    }
  },
  text: ({ result, template }, context) =>
    template
      ? pageText(result as Page<object>, (item) =>
          Object.values(item)
            .filter((value) => value !== null)
            .join(' '),
        )
      : valueText(result, context),
})

export const eventsTool = tool({
  name: 'frida_read_events',
  description: 'Reads what a script has sent, logged and thrown, the oldest first.',
  input: z.strictObject({
    scriptId: handleParameter,
    cursor: z.int().min(0).default(0),
    limit: z.int().min(1).max(1000).default(100),
    waitMs: z.int().min(0).max(MAX_WAIT_MS).default(0).describe('Waits for a first event.'),
  }),
  effect: 'read',
  ...FRIDA_RULES,
  action: ({ scriptId }) => ({ name: 'read-events', summary: messages.readEvents({ scriptId }) }),
  plan({ services: { frida }, caller, input: { scriptId, cursor, limit, waitMs } }) {
    const script = frida.handles.script(scriptId, caller)
    return {
      async run({ signal }) {
        const hasNews = (): boolean => script.events.total !== cursor || script.ended !== null
        if (waitMs > 0) await frida.handles.activity.until(hasNews, signal, waitMs)
        return { ...script.events.read(cursor, limit), ended: script.ended }
      },
    }
  },
  text: eventsText,
})
