import { expect, onTestFinished } from 'vitest'
import { startWithPhone } from './core.ts'
import { NOTES } from './crashes.ts'

/** Core with a phone on which the notes app runs. `commands` are all that the phone has been sent. */
export async function startWithApp(load = {}, settings = {}, model = {}) {
  const core = await startWithPhone(settings, {}, model)
  const { device, services } = core
  const commands = []
  /** By the start of a command. */
  const answers = new Map()
  device.intercept = (command) => {
    commands.push(command)
    return [...answers].find(([start]) => command.startsWith(start))?.[1]()
  }
  const setLoad = (more, name = NOTES) => device.vitals.loads.set(name, { ...device.vitals.loads.get(name), ...more })
  const launch = (pid, name = NOTES, uid = 10142) => device.startProcess({ pid, uid, name })
  setLoad(load)
  launch(700)
  const known = await services.devices.resolve('phone', null, new AbortController().signal)
  const view = () => {
    const { sampler, release } = services.profiler.samplers.view(known, { package: NOTES })
    onTestFinished(release)
    return sampler
  }
  const sent = (start) => commands.filter((command) => command.startsWith(start))
  return { ...core, known, commands, sent, answers, setLoad, launch, view }
}

export const eventually = (read) => expect.poll(read, { interval: 5, timeout: 25_000 })

export const refused = () => {
  throw new Error('refused')
}
