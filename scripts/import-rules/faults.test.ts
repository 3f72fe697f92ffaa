import { expect, test } from 'vitest'
import { findFaults } from './faults.ts'

const CORE = 'packages/core/src'
const FEATURES = `${CORE}/features`
const PANEL = 'apps/panel/src'
const PAGE = 'docs/architecture.md'

const PICTURE = `\`\`\`
hosts            cli, dsh, server
device features  apps, shell
logs
kernel           pipeline, store
\`\`\``

/** A small project that keeps every rule, and uses each thing that they allow. */
const PROJECT = {
  [PAGE]: PICTURE,
  [`${CORE}/stack.ts`]: [
    '// Layer: logs',
    "export { logsFeature, logsRouter } from './features/logs/index.ts'",
    '// Layer: device features',
    "export { shellFeature } from './features/shell/index.ts'",
    "export { appsFeature, appsRouter } from './features/apps/index.ts'",
  ].join('\n'),
  [`${CORE}/migrations/01.ts`]: "'CREATE TABLE operations (id); CREATE TABLE old (id); CREATE TABLE scratch (id)'",
  [`${CORE}/migrations/02.ts`]: "'ALTER TABLE old RENAME TO builds; DROP TABLE scratch; UPDATE operations SET id = 1'",
  [`${CORE}/kernel/ledger.ts`]:
    "import 'zod'; import '../settings/a.ts'; import '@droiddeck/messages'; run('SELECT * FROM operations')",
  [`${FEATURES}/logs/index.ts`]: "export { logs } from './feature.ts'",
  [`${FEATURES}/logs/feature.ts`]: "import '../../kernel/ledger.ts'; import './ring/ring.ts'; log.ring",
  [`${FEATURES}/apps/index.ts`]: "export { apps } from './feature.ts'",
  [`${FEATURES}/apps/feature.ts`]:
    "import '../logs/index.ts'; import '../shell/index.ts'; defineFeature({ tables: ['builds'] })",
  [`${FEATURES}/apps/tool.ts`]: "tool({ name: 'adb_app' }); run('DELETE FROM builds'); say('Choose from operations')",
  [`${FEATURES}/apps/tool.test.ts`]: "import '../logs/ring/ring.ts'; run('SELECT * FROM operations')",
  [`${FEATURES}/apps/messages.zh.ts`]: "import type { messages } from './messages.ts'",
  [`${PANEL}/backend/client.ts`]: "import type { AppRouter } from '@droiddeck/core'; import '../ui/store.ts'",
  [`${PANEL}/features/apps/tab.tsx`]: "import '../logs/index.ts'; import '../../shared/source.ts'",
  [`${PANEL}/frame/tabs.tsx`]: "import('../features/apps/tab.tsx')",
  [`${PANEL}/frame/languages/zh.ts`]: "export * from '../../features/apps/texts.zh.ts'",
}

const faultsWith = (files) => findFaults({ ...PROJECT, ...files }, ['zod'])

test('a project that keeps the rules has no faults', () => {
  expect(faultsWith({})).toEqual([])
})

test.each([
  ['packages/adb/src/a.ts', "import '@droiddeck/core'", 'may import only messages'],
  [`${CORE}/a.ts`, "import '@droiddeck/server/web'", 'may import only'],
  [`${CORE}/a.ts`, "import '../../server/src/app.ts'", 'outside the package'],
  [`${CORE}/a.ts`, "import 'left-pad'", "not among the root package's dependencies"],
  ['packages/android/src/a.ts', "import 'node:fs'", 'runs in the browser'],
  ['packages/new/src/a.ts', "import 'zod'", 'is not in scripts/import-rules/packages.ts'],
  [`${PANEL}/backend/a.ts`, "import { type AppRouter } from '@droiddeck/core'", 'may import only'],
  [`${FEATURES}/logs/messages.zh.ts`, "import { messages } from './messages.ts'", 'imports only types'],

  [`${CORE}/kernel/a.ts`, "import type { Log } from '../features/logs/index.ts'", 'kernel is below logs'],
  [`${CORE}/kernel/a.ts`, "type Stack = typeof import('../stack.ts')", "kernel is below core's wiring"],
  [`${CORE}/settings/a.ts`, "import '../kernel/a.ts'", 'settings is below kernel'],
  [`${FEATURES}/logs/a.ts`, "export type { App } from '../apps/index.ts'", 'logs is below apps'],
  [`${FEATURES}/logs/a.ts`, 'import(`../apps/index.ts`)', 'logs is below apps'],
  [`${FEATURES}/logs/a.ts`, "import '../../../test/core.ts'", 'for tests only'],
  [`${FEATURES}/apps/a.ts`, "import './tool.test.ts'", 'for tests only'],
  [`${FEATURES}/apps/a.ts`, "import '../logs/feature.ts'", 'logs is used only through its index.ts'],
  [`${CORE}/a.ts`, "import('./features/logs/feature.ts')", 'logs is used only through its index.ts'],
  [`${FEATURES}/logs/index.ts`, "export * from './feature.ts'", 'named one by one'],
  [`${FEATURES}/logs/index.ts`, 'export const logs = 1', 'may hold only exports'],
  [`${FEATURES}/video/a.ts`, '', `features/video is in no layer of ${CORE}/stack.ts`],

  [`${PANEL}/ui/a.ts`, "import '../routing/route.ts'", 'ui is below routing'],
  [`${PANEL}/ui/a.ts`, "import type { Row } from '@droiddeck/core'", 'the kit knows nothing of the backend'],
  [`${PANEL}/shared/a.ts`, "import '../features/apps/index.ts'", 'shared is below apps'],
  [`${PANEL}/features/logs/a.ts`, "import '../../frame/tabs.tsx'", 'logs is below frame'],
  [`${PANEL}/features/apps/a.ts`, "import('../logs/tab.tsx')", 'logs is used only through its index.ts'],
  [`${PANEL}/frame/a.ts`, "import '../features/apps/tab.tsx'", 'apps is used only through its index.ts'],
  [`${PANEL}/utils/a.ts`, '', 'utils is in no layer'],

  [`${FEATURES}/logs/a.ts`, "run('SELECT * FROM builds')", `table builds, which belongs to ${FEATURES}/apps`],
  [`${FEATURES}/apps/a.ts`, 'run(`SELECT * FROM builds b,\n operations o`)', `belongs to ${CORE}/kernel`],
  [`${FEATURES}/logs/a.ts`, "run('select * from builds')", 'runs SQL on the table builds'],
  [`${FEATURES}/logs/a.ts`, "run('SELECT * FROM main.builds')", 'runs SQL on the table builds'],
  [`${CORE}/kernel/a.ts`, "run('UPDATE OR IGNORE builds SET id = 1')", 'runs SQL on the table builds'],
  [`${FEATURES}/shell/feature.ts`, "defineFeature({ tables: ['builds'] })", 'declares the table builds, which belongs'],
  [`${FEATURES}/shell/feature.ts`, "defineFeature({ tables: ['scratch'] })", 'which no migration creates'],
  [`${CORE}/migrations/03.ts`, "'CREATE TABLE videos (id)'", 'creates the table videos, which no feature.ts lists'],

  [`${CORE}/kernel/a.ts`, "if (tool === 'adb_shell') ask()", 'names adb_shell'],
  [`${CORE}/kernel/a.ts`, '// This is for Frida.', 'names Frida'],
  [`${FEATURES}/apps/a.ts`, 'log.ring.endSeq', "reads a log's ring"],
  [`${FEATURES}/apps/a.ts`, "log['ring']", "reads a log's ring"],
  ['apps/cli/src/a.ts', 'const { ring } = log', "reads a log's ring"],
  [`${FEATURES}/logs/index.ts`, "export type { LogRing } from './ring/ring.ts'", 'the ring is private'],
])('%s is refused for %j', (file, text, reason) => {
  expect(faultsWith({ [file]: text })).toEqual([expect.stringContaining(reason)])
})

test.each([
  [`${FEATURES}/shell/a.ts`, "import type { App } from '../apps/index.ts'", 'shell → apps → shell'],
  [`${PANEL}/features/logs/a.ts`, "import '../apps/index.ts'", 'logs → apps → logs'],
])('%s may not close a circle of features, though no files form one', (file, text, circle) => {
  expect(faultsWith({ [file]: text })).toContainEqual(expect.stringContaining(circle))
})

test('a circle of files is reported once, in any package, even if a type closes it', () => {
  const faults = faultsWith({
    'packages/adb/src/a.ts': "import './b.ts'",
    'packages/adb/src/b.ts': "import './c.ts'",
    'packages/adb/src/c.ts': "import type { A } from './a.ts'",
  })
  expect(faults).toEqual(['packages/adb/src/c.ts is in a circle: it imports a.ts → b.ts → c.ts.'])
})

test.each([
  ['lacks a feature', PICTURE.replace(', shell', '')],
  ['has a feature too many', PICTURE.replace('shell', 'shell, video')],
  ['lacks a host', PICTURE.replace('dsh, ', '')],
  ['has its layers in another order', PICTURE.replace(/(device features.*\n)(logs\n)/, '$2$1')],
  ['is missing', ''],
])('a picture that %s is refused', (_, page) => {
  expect(faultsWith({ [PAGE]: page })).toContainEqual(expect.stringContaining(PAGE))
})
