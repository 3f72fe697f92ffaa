import { tools } from '@droiddeck/core'
import { configFrom, type SharedFlags } from './runtime.ts'

export async function listTools(flags: SharedFlags & { json?: boolean }): Promise<void> {
  const listed = tools.list(await configFrom(flags))
  if (flags.json) {
    console.log(JSON.stringify(listed, null, 2))
    return
  }
  for (const { name, description, inputSchema } of listed) {
    const parameters = Object.keys(inputSchema.properties ?? {}).map((key) =>
      inputSchema.required?.includes(key) ? `${key}*` : key,
    )
    console.log(`${name}(${parameters.join(', ')})\n    ${description}`)
  }
}
