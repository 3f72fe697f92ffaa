// Writes docs/tools.md from the router. With --check it only says whether that page is current.
import { execSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { type ListedTool, tools, valuesOf } from '../packages/core/src/index.ts'

type Schema = ListedTool['inputSchema']

const PAGE = 'docs/tools.md'
const INTRODUCTION = `# Tools

<!-- Generated from the router by \`npm run docs\`. -->

These are the same in DSH, over MCP and on the command line. \`*\` marks a required parameter, and only DSH has
\`run_in_background\`. Results and rules are in [Devices](devices.md), [Crashes](crashes.md), [Profiler](profiler.md),
[Health](health.md), [Screen](screen.md), [Frida](frida.md), [Apps](apps.md), [Files](files.md) and [Approvals](approvals.md), and the error codes in [Command line](cli.md#errors).`

const code = (value: unknown): string => `\`${value}\``

function section({ name, description, inputSchema: { properties = {}, required = [] } }: ListedTool): string {
  const rows = Object.entries(properties as Record<string, Schema>).map(([key, schema]) => [
    `${code(key)}${required.includes(key) ? '\\*' : ''}`,
    valuesOf(schema, code),
    schema.default === undefined ? '' : code(schema.default),
    (schema.description ?? '').replace(/[|~]/g, '\\$&'),
  ])
  const header = ['Parameter', 'Values', 'Default', '']
  const table = rows.length > 0 ? [header, header.map(() => '---'), ...rows] : []
  const effect = `[Effect](approvals.md#effects): ${tools.fixedEffect(name) ?? 'by its arguments'}.`
  return [`## ${name}`, `${description}\n${effect}`, table.map((cells) => `| ${cells.join(' | ')} |`).join('\n')].join(
    '\n\n',
  )
}

const input = [INTRODUCTION, ...tools.list({ disabledTools: [] }, { hasJobs: true }).map(section)].join('\n\n')
const page = execSync(`biome format --stdin-file-path=${PAGE}`, { input, encoding: 'utf8' })

if (!process.argv.includes('--check')) writeFileSync(PAGE, page)
else if (readFileSync(PAGE, 'utf8') === page) console.log(`${PAGE} is current.`)
else {
  console.error(`${PAGE} does not match the router. Run npm run docs.`)
  process.exitCode = 1
}
