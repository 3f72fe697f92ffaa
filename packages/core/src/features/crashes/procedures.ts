import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import { router } from '../../kernel/calls/trpc.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import { hostPathParameter } from '../../kernel/policy/host-files.ts'
import { upward } from '../../kernel/upward.ts'
import { bootLookup, seqOfStoredCrash } from '../logs/index.ts'
import { viewOf } from '../profiler/index.ts'
import type { SavedFiles } from '../saved/service.ts'
import { countKills, listKills, listWatches } from './coverage.ts'
import { procedure } from './feature.ts'
import { type CrashHistory, type CrashRow, inOrder } from './history.ts'
import { historyTool } from './history-tool.ts'
import { countCrashes, crashAt, crashRows, findIssue, listIssues, storedCrash, trendOf } from './issues.ts'
import { reportTool } from './report-tool.ts'
import { AFTER_MS, BEFORE_MS, markStoryOpened, notesAbout, readStory, storiedCrashes } from './story.ts'
import { exportedAccount, markdownOf, zipOf } from './summary.ts'
import { watchTool } from './watch-tool.ts'

const MAX_ISSUES = 200
const LISTED_CRASHES = 50
const TREND_MS = 24 * 3_600_000
/** The parts of a long report follow its first within this time. */
const REPORT_MS = 2000
const BATCH_MS = 100
/** Another process's writes send no event. */
const POLL_MS = 1000

const issueId = z.string().min(1).max(64)

/** `source` is a device's id or an opened file's. */
const sourceProcedure = procedure.input(z.object({ source: z.string() })).use(({ ctx: { services }, input, next }) => {
  const file = (upward(services).saved as SavedFiles).find(input.source)
  const device = file ? null : services.devices.byId(input.source)
  const { history, mappings } = file ?? services.crashes
  return next({ ctx: { history, mappings, device } })
})

function requireCrash(history: CrashHistory, id: number): CrashRow & { issue: string } {
  const row = history.row(id)
  if (row?.issue) return { ...row, issue: row.issue }
  throw new DroidDeckError('ISSUE_NOT_FOUND', 'This crash has been deleted.')
}

export const crashesRouter = router({
  watch: watchTool,
  report: reportTool,
  history: historyTool,

  /** Yields whenever the history has changed, with the latest crash. The app that a panel has chosen counts as watched. */
  changes: procedure
    .input(z.strictObject({ simulated: z.boolean(), app: z.string().max(500).nullable() }))
    .subscription(async function* ({ ctx: { services, signal }, input }) {
      const {
        store,
        apps: watched,
        crashes: { history },
      } = services
      if (input.app) watched.choose(input.app)
      for (let seen = ''; ; await sleep(BATCH_MS, null, { signal })) {
        const own = history.changes.version
        const version = store.exists ? `${own}.${store.foreignVersion}` : 'none'
        if (version !== seen) {
          const [latest = null] = store.exists
            ? store.all<Pick<CrashRow, 'id' | 'serial' | 'process' | 'timeText'> & { issue: string; title: string }>(
                `SELECT crashes.id, issue, serial, process, timeText, title FROM crashes CROSS JOIN issues ON issue = issues.id
               WHERE simulated <= :simulated ORDER BY crashes.id DESC LIMIT 1`,
                { simulated: Number(input.simulated) },
              )
            : []
          yield { version, latest }
        }
        seen = version
        await history.changes.until(() => history.changes.version !== own, signal, POLL_MS)
      }
    }),

  issues: sourceProcedure
    .input(z.object({ app: z.string().nullable(), allDevices: z.boolean(), search: z.string().max(500).default('') }))
    .query(({ ctx: { services, history, device }, input }) => {
      const { store } = history
      const deviceKey = device && !input.allDevices ? (services.devices.historyKey(device) ?? -1) : undefined
      const scope = { deviceKey, simulated: device?.simulated ?? false, package: input.app ?? undefined }
      const { issues, total } = listIssues(history, { ...scope, search: input.search.trim() }, MAX_ISSUES)
      return {
        total,
        isSearched: input.search.trim() !== '',
        issues: issues.map((issue) => ({
          ...issue,
          trend: device && trendOf(history, { deviceKey, issue: issue.id }, Date.now(), TREND_MS),
        })),
        watched: listWatches(store, scope),
        exits: listKills(store, scope),
        exitTotal: countKills(store, scope),
        isWatching: device && services.logs.of(device).state === 'live',
        problems: device ? services.crashes.watcherOf(device).problems : [],
      }
    }),

  /** Without `crash`, this device's latest, or else any device's. */
  issue: sourceProcedure
    .input(z.object({ id: issueId, crash: z.int().nullable() }))
    .query(({ ctx: { services, history, device }, input }) => {
      const chosen = input.crash === null ? null : history.row(input.crash)
      const issue = findIssue(history, chosen?.issue ?? input.id)
      const storied = storiedCrashes(history, issue.id)
      const recent = crashRows(history, { issue: issue.id }, LISTED_CRASHES)
      const deviceKey = device ? (services.devices.historyKey(device) ?? -1) : undefined
      const here = { issue: issue.id, deviceKey }
      const row = chosen ?? requireCrash(history, crashAt(history, here, 'last')?.id ?? issue.lastCrash)
      const older = [...new Set([...storied, row.id])]
        .filter((id) => !recent.some((one) => one.id === id))
        .flatMap((id) => history.row(id) ?? [])
        .sort((a, b) => inOrder(b, a))
      const isHere = !device || deviceKey === row.deviceKey
      const log = services.logs.shown(input.source)
      const seq = isHere ? seqOfStoredCrash(log, row) : null
      return {
        issue,
        countHere: countCrashes(history, here),
        crash: storedCrash(history, row),
        cursor: seq === null ? null : log.ring.cursorAt(seq),
        crashes: [...recent, ...older].map(({ id, timeText, serial, pid, versionCode, versionName }) => ({
          id,
          versionCode,
          versionName,
          time: timeText,
          serial,
          pid,
          hasStory: storied.includes(id),
        })),
      }
    }),

  /** The crash whose report a log line opens, or, by its process, goes on with. */
  ofLine: sourceProcedure
    .input(z.object({ seq: z.int(), time: z.number(), pid: z.int() }))
    .query(({ ctx: { services, history, device }, input: { source, seq, time, pid } }) => {
      const bootId = bootLookup(services.logs.shown(source))(seq)
      const [crash = null] = history.store.all<{ id: number; issue: string }>(
        `SELECT id, issue FROM crashes WHERE deviceKey IS :deviceKey AND time BETWEEN :time - :span AND :time
           AND issue IS NOT NULL AND (logTime = :time OR pid = :pid) AND coalesce(bootId = :bootId, TRUE)
         ORDER BY pid = :pid DESC, time DESC, occurredAt DESC LIMIT 1`,
        { deviceKey: device && (services.devices.historyKey(device) ?? -1), time, pid, bootId, span: REPORT_MS },
      )
      return crash
    }),

  story: sourceProcedure.input(z.object({ crash: z.int() })).query(async ({ ctx, input }) => {
    const { services, caller, history, signal } = ctx
    const [story, { time }] = [readStory(history, input.crash), requireCrash(history, input.crash)]
    if (!story) return null
    const range = { from: time - BEFORE_MS, to: time + AFTER_MS }
    const crash = { time, kind: 'crash', label: '' } as const
    const profile = story.profile && { ...story.profile, markers: [...story.profile.markers, crash] }
    return {
      ...story,
      operations: services.ledger.copiesFor(story.operations, caller),
      screenshot: story.screenshot?.toString('base64') ?? null,
      profile: profile ? await viewOf(profile, { range, buckets: 100, origin: time }, signal) : null,
    }
  }),

  keepStory: sourceProcedure
    .input(z.object({ crash: z.int() }))
    .mutation(({ ctx: { history }, input }) => markStoryOpened(history, input.crash)),

  /** A mapping may have come with an install since its crashes were stored. */
  open: sourceProcedure
    .input(z.object({ id: issueId }))
    .mutation(async ({ ctx: { history, mappings, signal }, input }) => {
      await mappings.apply(findIssue(history, input.id).package ?? '', signal)
      history.markSeen(findIssue(history, input.id).id)
    }),

  resolve: sourceProcedure
    .input(z.object({ id: issueId, isResolved: z.boolean() }))
    .mutation(({ ctx: { history }, input }) => history.setResolved(input.id, input.isResolved)),

  delete: sourceProcedure
    .input(z.object({ id: issueId }))
    .mutation(({ ctx: { history }, input }) => history.delete(input.id)),

  attachMapping: sourceProcedure
    .input(z.object({ crash: z.int(), path: hostPathParameter }))
    .mutation(({ ctx, input }) =>
      ctx.services.calls.during(ctx, ctx.signal, (running) =>
        running.step('The mapping', 180_000, (work) =>
          ctx.mappings.attach(requireCrash(ctx.history, input.crash), input.path, work),
        ),
      ),
    ),

  export: sourceProcedure
    .input(z.object({ crash: z.int(), format: z.enum(['markdown', 'zip']), withOtherApps: z.boolean().default(false) }))
    .mutation(async ({ ctx: { services, history, device }, input }) => {
      const row = requireCrash(history, input.crash)
      const whole = {
        issue: findIssue(history, row.issue),
        crash: storedCrash(history, row),
        story: readStory(history, row.id),
        notes: device && services.store.exists ? notesAbout(upward(services).notes, row) : [],
      }
      const account = exportedAccount(whole, input.withOtherApps)
      return input.format === 'markdown'
        ? markdownOf(account)
        : (await zipOf(account, history.text(row.shown))).toString('base64')
    }),
})
