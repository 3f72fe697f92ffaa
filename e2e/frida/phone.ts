import { verbatim } from '../../packages/messages/src/index.ts'
import { OPEN, STAND_INS, startFrida, startWorld } from './labs.ts'

export const [NOTES, BANK, SERVICE] = ['notes', 'bank', 'service'].map((name) => `com.example.${name}`)

/** Core, and the stand-in's phone behind the default alias, with the notes app running. */
export async function startWithFridaPhone(
  frida = {},
  { backend = STAND_INS[0], settings = {}, env = {}, transports = [] } = {},
) {
  const world = await startWorld()
  const pid = world.phone.launch(NOTES)
  const core = await startFrida(
    { ...OPEN, ...backend.frida, ...frida },
    { ...world.env, ...backend.env, ...env },
    settings,
    transports,
  )
  const { phone } = world
  const appCount = phone.apps.length
  /** Puts the phone back and gives the app's new pid. It spares the rows of a table a worker each. */
  const startOver = async () => {
    for (const id of [core.context.caller.id, `call:${core.workspace}`])
      await core.services.release(id, verbatim('Next row.'))
    for (const running of phone.processes.keys()) phone.kill(running)
    phone.apps.length = appCount
    phone.spawned.length = 0
    return phone.launch(NOTES)
  }
  return { ...core, world, phone, pid, startOver }
}
