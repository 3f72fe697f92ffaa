// What is wrong with the DSH profile. Tools refuse to run meanwhile, since they would run unasked or on the wrong device.

import { DroidDeckError } from '@droiddeck/core'
import { type Message, sentences } from '@droiddeck/messages'
import type { Host } from './host.ts'
import { messages } from './messages.ts'
import { areFridaToolsOff, type Family, ignoredRows, profileName, replacedPlugins } from './profile.ts'

interface Fault {
  message: Message
  affects(tool: string): boolean
}

const inFamily = (family: Family, tool: string): boolean => tool.startsWith(`${family}_`)

export class ProfileFaults {
  readonly #host: Host
  /** Tools are registered around the plugins that are there at the start, so these hold until a restart. */
  readonly #clashes: Fault[]

  constructor(host: Host) {
    this.#host = host
    this.#clashes = replacedPlugins(host).map(({ name, family }) => ({
      message: messages.stillInstalled({ plugin: name, family, profile: profileName(host) }),
      affects: (tool) => inFamily(family, tool),
    }))
  }

  get hasClash(): boolean {
    return this.#clashes.length > 0
  }

  get messages(): Message[] {
    return this.#all().map(({ message }) => message)
  }

  /** For tools that another plugin has registered. */
  addTaken(tools: string[]): void {
    const unexplained = tools.filter((tool) => !this.#clashes.some(({ affects }) => affects(tool)))
    if (unexplained.length === 0) return
    this.#clashes.push({
      message: messages.toolsTaken({ tools: unexplained.join(', ') }),
      affects: (tool) => unexplained.includes(tool),
    })
  }

  /** Why a tool may not run, or null. */
  refusal(tool: string): DroidDeckError | null {
    const reasons = this.#all().flatMap(({ affects, message }) => (affects(tool) ? message : []))
    if (reasons.length > 0) return new DroidDeckError('CONFIG_INVALID', sentences(...reasons))
    if (!inFamily('frida', tool) || !areFridaToolsOff(this.#host)) return null
    return new DroidDeckError('POLICY_DENIED', messages.fridaToolsOff())
  }

  /** The patches are read each time, since saving a row that DSH skips does not reload the plugin. */
  #all(): Fault[] {
    const ignored = ignoredRows(this.#host).map(({ id, rightId, family, cause, keys }): Fault => {
      const remedy = cause === 'placement' ? messages.moveKeys() : messages.changeRowId({ id: rightId })
      return {
        message: sentences(messages.rowIgnored({ id, keys: keys.join(', ') }), remedy),
        // The droiddeck row's disabledTools may name tools of either family.
        affects: (tool) => inFamily(family, tool) || inFamily('frida', tool),
      }
    })
    return [...this.#clashes, ...ignored]
  }
}
