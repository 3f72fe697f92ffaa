import { type ListedTool, tools, valuesOf } from '@droiddeck/core'
import { configFrom, type SharedFlags } from './runtime.ts'

function helpText({ name, description, inputSchema: { properties = {}, required = [] } }: ListedTool): string {
  const width = Math.max(...Object.keys(properties).map((key) => key.length))
  const parameters = Object.entries(properties).flatMap(([key, property]) => {
    const schema = Object(property)
    const facts = [
      valuesOf(schema, String),
      required.includes(key) && 'required',
      schema.default !== undefined && `default ${JSON.stringify(schema.default)}`,
    ]
    const head = `  ${key.padEnd(width)}  ${facts.filter(Boolean).join('; ')}`
    return schema.description ? [head, `${' '.repeat(width + 4)}${schema.description}`] : [head]
  })
  return [`${name}: ${description}`, ...parameters].join('\n')
}

/** With no names, it lists every tool that the config leaves on. */
export async function listTools(names: string[], flags: SharedFlags & { json?: boolean }): Promise<void> {
  const config = await configFrom(flags)
  const listed = names.length > 0 ? names.map((name) => tools.describe(name)) : tools.list(config)
  console.log(flags.json ? JSON.stringify(listed, null, 2) : listed.map(helpText).join('\n\n'))
}
