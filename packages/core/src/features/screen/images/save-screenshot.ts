import type { Context } from '../../../kernel/calls/context.ts'

/** Gives the file's path. */
export async function saveScreenshot({ services, caller }: Context, png: Buffer): Promise<string> {
  return (await services.artifacts.save(caller, 'screenshot.png', png, { folder: 'screenshots' })).path
}
