import { DeviceZone, sharedRow, showInvisible } from '@droiddeck/android'
import { z } from 'zod'
import type { SavingContext } from '../../kernel/artifacts/artifacts.ts'
import type { Context } from '../../kernel/calls/context.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import { hostPath, hostPathParameter, lockedFiles, resolveLinks } from '../../kernel/policy/host-files.ts'
import { counted, fittingLines, listText, TEXT_LIMIT } from '../../kernel/text-form.ts'
import { upward } from '../../kernel/upward.ts'
import { packageParameter, versionText } from '../apps/index.ts'
import { timeArgument } from '../logs/index.ts'
import type { Note } from '../notes/index.ts'
import { countKills, type LowMemoryKill, listKills, listWatches, type Watch } from './coverage.ts'
import { crashText, issueHeading, issueLine, killsText } from './describe.ts'
import { withoutQuotedInput } from './export-scope.ts'
import type { CrashesServices } from './feature.ts'
import { tool } from './feature.ts'
import type { CrashHistory, CrashRow } from './history.ts'
import { crashRows, findIssue, type Issue, listIssues, type StoredCrash, storedCrash } from './issues.ts'
import { notesAbout, readStory, type Story, storiedCrashes } from './story.ts'
import { noteLines, operationLine, profileLines, storyLines, storyText } from './summary.ts'

const input = z
  .strictObject({
    package: packageParameter.optional(),
    id: z.string().min(1).max(64).optional().describe('An issue: gives its latest crash and what led up to it.'),
    since: z.string().min(1).optional().describe("ISO, or MM-DD hh:mm:ss.fff in this computer's zone."),
    limit: z.int().min(1).max(500).default(20),
    mapping: hostPathParameter
      .optional()
      .describe(
        "An R8 mapping file, for the build of the crash that id shows, or of package's latest. It is kept, and that build's crashes are retraced.",
      ),
  })
  .refine(
    ({ mapping, id, package: name }) => !mapping || id || name,
    'mapping needs id or package, to say which build it is for',
  )
type Input = z.output<typeof input>

interface History {
  issues: Issue[]
  total: number
  watched: Watch[]
  exits: LowMemoryKill[]
  exitTotal: number
  crash: StoredCrash | null
  story: (Story & { screenshot: string | null }) | null
  notes: Note[]
  /** The build that was given the mapping. */
  mapped: string | null
}

/** The one that is shown for an issue. */
function shownCrash(history: CrashHistory, issue: string): CrashRow | null {
  const [storied] = storiedCrashes(history, issue)
  return storied === undefined ? (crashRows(history, { issue }, 1)[0] ?? null) : history.row(storied)
}

function crashToMap(
  { services: { crashes, config, store } }: Context<CrashesServices>,
  { id, package: name }: Input,
): CrashRow {
  const { history } = crashes
  const ofPackage = (): CrashRow[] =>
    store.exists ? crashRows(history, { package: name, simulated: config.demo }, 100) : []
  const row = (id ? [shownCrash(history, findIssue(history, id).id)] : ofPackage()).find(
    (one) => one?.kind !== 'native',
  )
  if (row) return row
  throw new DroidDeckError(
    'ISSUE_NOT_FOUND',
    `mapping: ${id ?? name} has no Java crash or ANR whose build it could be for.`,
  )
}

const buildName = (row: CrashRow): string =>
  `${row.package} ${versionText(row)}${row.build ? `, build ${row.build.slice(0, 64)}` : ', and only crashes with this very trace, since the build is not known'}`

async function readHistory(
  { services, caller }: Context<CrashesServices>,
  input: Input,
  signal: AbortSignal,
): Promise<Omit<History, 'mapped'>> {
  const {
    crashes: { history, mappings },
    config,
    store,
  } = services
  const zone = new DeviceZone(Intl.DateTimeFormat().resolvedOptions().timeZone, 0)
  const since = timeArgument('since', input.since, { zone, now: Date.now })
  const nothing = { issues: [], total: 0, watched: [], exits: [], exitTotal: 0, crash: null, story: null, notes: [] }
  if (!input.id) {
    const scope = { simulated: config.demo, package: input.package, since }
    if (!store.exists) return nothing
    return {
      ...nothing,
      ...listIssues(history, scope, input.limit),
      watched: listWatches(store, scope),
      exits: listKills(store, scope),
      exitTotal: countKills(store, scope),
    }
  }
  await mappings.apply(findIssue(history, input.id).package ?? '', signal)
  const issue = findIssue(history, input.id)
  const row = shownCrash(history, issue.id)
  const story = row ? readStory(history, row.id) : null
  const notes = row ? notesAbout(upward(services).notes, row) : []
  const screenshot = story?.screenshot
    ? (await services.artifacts.save(caller, 'screen.png', story.screenshot)).path
    : null
  return {
    ...nothing,
    issues: [issue],
    total: 1,
    crash: row ? storedCrash(history, row) : null,
    story: story && {
      ...story,
      rows: caller.kind === 'person' ? story.rows : story.rows.map(sharedRow),
      operations: services.ledger.copiesFor(story.operations, caller),
      screenshot,
    },
    notes: caller.kind === 'person' ? notes : notes.map(withoutQuotedInput),
  }
}

async function issueText(
  { issues: [issue], crash, story, notes, mapped }: History,
  { services, caller }: SavingContext,
): Promise<string> {
  const head = [
    mapped && `The mapping is kept for ${mapped}.`,
    issue && (crash ? issueHeading(issue) : issueLine(issue)),
  ]
    .filter((line) => typeof line === 'string')
    .map(showInvisible)
  if (!crash) return head.join('\n')
  head.push(crashText(crash, 3000), ...noteLines(notes, 800).map((line) => `Note by ${line}`))
  if (!story) return [...head, 'It has no story, since the log of that moment was never read.'].join('\n')
  head.push(...story.operations.slice(0, 3).map((operation) => `Before it, at ${operationLine(operation, 200)}`))
  if (story.profile) head.push('The app in the 30 seconds before it:', ...profileLines(story, crash))
  const file = await services.artifacts.save(caller, 'story.txt', `${crash.stack.join('\n')}\n\n${storyText(story)}`)
  const last = `The whole stack and all ${story.rows.length} rows are in ${file.path}${story.screenshot ? `\nThe screen just after: ${story.screenshot}` : ''}`
  const lines = fittingLines(storyLines(story, crash).reverse(), TEXT_LIMIT - head.join().length - last.length - 200)
  return [...head, "The app's last lines before it, and others' warnings:", ...lines.reverse(), last].join('\n')
}

export const historyTool = tool({
  name: 'adb_crash_history',
  description: 'Lists stored crashes grouped into issues, and when devices were watched. It needs no device.',
  input,
  effect: ({ mapping }) => (mapping ? 'change' : 'read'),
  summary: ({ mapping, id }) =>
    mapping ? `Retrace stored crashes with ${mapping}` : `Read the crash history${id ? ` of issue ${id}` : ''}`,
  deadlineMs: () => 180_000,
  async plan(call) {
    const { input, caller, services } = call
    const path = input.mapping && (await resolveLinks(hostPath(caller, input.mapping)))
    if (path && (await lockedFiles(services.config.dataDir))(path))
      throw new DroidDeckError('FILE_UNREADABLE', `${path} is not a mapping file.`)
    const target = path ? crashToMap(call, input) : null
    const mapped = target && buildName(target)
    return {
      package: target?.package ?? undefined,
      review: () => ({
        details: [
          { label: 'Mapping', values: [path ?? ''] },
          { label: 'For', values: [mapped ?? ''] },
        ],
      }),
      async run(work): Promise<History> {
        if (path && target) await services.crashes.mappings.attach(target, path, work)
        const id = (input.id && target && services.crashes.history.row(target.id)?.issue) || input.id
        return { ...(await readHistory(call, { ...input, id }, work.signal)), mapped }
      },
    }
  },
  image: ({ story }) => story?.screenshot ?? null,
  text(result, { input, services, caller }) {
    const { config, store, crashes } = services
    if (input.id) return issueText(result, { services, caller })
    const { issues, total, watched, exits, exitTotal, mapped } = result
    const spans = watched.slice(0, 5).map(({ serial, from, to }) => `${serial} from ${from} to ${to ?? 'now'}`)
    const hasDemoCrashes = !config.demo && store.exists && crashRows(crashes.history, { simulated: true }, 1).length > 0
    const period = input.since ? ' since that time' : ''
    const none = hasDemoCrashes
      ? `No real device's crash is stored${period}. For the demo device's, add --demo.`
      : `No crash is stored${period}.`
    const conclusion = [
      mapped && `The mapping is kept for ${mapped}.`,
      total === 0
        ? none
        : `${counted(total, 'issue')}${total > issues.length ? `, of which these are the latest ${issues.length}` : ''}.`,
      spans[0]
        ? `Last watched: ${spans.join('; ')}.`
        : `No device has been watched${period}. adb_crash_report reads a device's own records.`,
      killsText(exits, exitTotal),
    ]
    return listText(conclusion.filter(Boolean).join(' '), issues.map(issueLine), { services, caller })
  },
})
