import { mkdirSync } from 'node:fs'
import { onTestFinished } from 'vitest'
import { DroidDeck } from '../support/droiddeck.ts'
import { inRig, RIG_ADB_PORT, RigDevice } from '../support/rig-device.ts'

/** A new device, and a running DroidDeck that has it as its only one. `prepare` runs before DroidDeck starts. */
export async function startOnRig({
  settings = {},
  env = {},
  sdk = undefined as number | undefined,
  logSize = undefined as number | undefined,
  prepare = (_device: RigDevice): unknown => undefined,
} = {}) {
  const device = await RigDevice.start({ env, sdk, logSize })
  onTestFinished(() => device[Symbol.asyncDispose]())
  await prepare(device)
  const deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT, settings })
  onTestFinished(() => deck[Symbol.asyncDispose]())
  const server = await deck.serve()
  const { api } = server
  return {
    device,
    deck,
    server,
    api,
    shell: (command: string, more = {}) => api.shell.run.mutate({ command, ...more }),
    state: async () => (await api.devices.list.mutate({})).devices[0]?.state,
    /** Messages and gap reasons. It fails while the device is not listed. */
    log: async (input = {}) => {
      const { entries, gaps } = await api.logcat.read.mutate({ tail: 20_000, ...input })
      return { messages: entries.map(({ message }) => message), gaps: gaps.map(({ reason }) => reason) }
    },
  }
}

export const coded = (code: string) => ({ data: { code } })

/** Puts a disk of 1 MB at a folder, inside the rig's own mount namespace. */
export async function mountSmallDisk(folder: string): Promise<void> {
  mkdirSync(folder, { recursive: true })
  await inRig('mount', ['-t', 'tmpfs', '-o', 'size=1m,mode=777', 'small', folder])
  onTestFinished(async () => void (await inRig('umount', ['-l', folder])))
}
