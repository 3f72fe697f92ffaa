import { appCommands } from './apps.ts'
import { crashCommands } from './crashes.ts'
import { fileCommands } from './files.ts'
import { logCommands } from './logs.ts'
import { screenCommands } from './screen.ts'
import { systemCommands } from './system.ts'
import { vitalCommands } from './vitals.ts'

export type { InstallOptions, StartTarget } from './apps.ts'
export * from './shell-line.ts'

/** Every command that DroidDeck makes up itself. The demo device answers each of them. */
export const commands = {
  ...appCommands,
  ...crashCommands,
  ...fileCommands,
  ...logCommands,
  ...screenCommands,
  ...systemCommands,
  ...vitalCommands,
} as const
