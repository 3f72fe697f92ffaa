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
  return { ...core, world, phone: world.phone, pid }
}
