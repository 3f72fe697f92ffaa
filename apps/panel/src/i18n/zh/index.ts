import type { en } from '../en/index.ts'
import type { Translation } from '../translation.ts'
import { activity, approvals, transfer } from './activity.ts'
import { apps, builds } from './apps.ts'
import { commands, shortcuts } from './commands.ts'
import { crashes } from './crashes.ts'
import { devices } from './devices.ts'
import { dsh } from './dsh.ts'
import { files } from './files.ts'
import { frame } from './frame.ts'
import { frida } from './frida.ts'
import { health } from './health.ts'
import { logs } from './logs.ts'
import { profiler } from './profiler.ts'
import { saved } from './saved.ts'
import { screen } from './screen.ts'
import { shell } from './shell.ts'
import { timeline } from './timeline.ts'
import { charts, common, find, share } from './ui.ts'

export const zh: Translation<typeof en> = {
  activity,
  approvals,
  apps,
  builds,
  charts,
  commands,
  common,
  crashes,
  devices,
  dsh,
  files,
  find,
  frame,
  frida,
  health,
  logs,
  profiler,
  saved,
  screen,
  share,
  shell,
  shortcuts,
  timeline,
  transfer,
}
