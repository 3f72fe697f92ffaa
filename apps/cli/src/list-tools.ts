import { tools } from '@droiddeck/core'
import { configFrom, type SharedFlags } from './runtime.ts'

export async function listTools(flags: SharedFlags & { json?: boolean }): Promise<void> {
  const listed = tools.list(await configFrom(flags))
  if (flags.json) {
    console.log(JSON.stringify(listed, null, 2))
    return
  }
  for (const { name, description, inputSchema } of listed) {
    console.log(`${name}: ${description}`)
    for (const [key, schema] of Object.entries(inputSchema.properties ?? {})) {
      const required = inputSchema.required?.includes(key) ? 'Required. ' : ''
      console.log(`  ${key.padEnd(10)} ${required}${Object(schema).description ?? ''}`)
    }
    console.log()
  }
}
