// What is wrong with the DSH profile. Tools refuse to run meanwhile, since they would run unasked or on the wrong device.
import { DroidDeckError } from '@droiddeck/core'
import type { Host } from './host.ts'
import { areFridaToolsOff, type Family, ignoredRows, profileName, replacedPlugins } from './profile.ts'

interface Fault {
  message: string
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
      message: `${name} is still installed, so the ${family} tools are off. Run "dsh plugin --profile ${profileName(host)} remove ${name}", and restart DSH.`,
      affects: (tool) => inFamily(family, tool),
    }))
  }

  get hasClash(): boolean {
    return this.#clashes.length > 0
  }

  get messages(): string[] {
    return this.#all().map(({ message }) => message)
  }

  /** For tools that another plugin has registered. */
  addTaken(tools: string[]): void {
    const unexplained = tools.filter((tool) => !this.#clashes.some(({ affects }) => affects(tool)))
    if (unexplained.length === 0) return
    this.#clashes.push({
      message: `Another plugin has the tools ${unexplained.join(', ')}, which would bypass approvals, so they are off. Remove that plugin, or list them in disabledTools to leave them to it.`,
      affects: (tool) => unexplained.includes(tool),
    })
  }

  /** Why a tool may not run, or null. */
  refusal(tool: string): DroidDeckError | null {
    const messages = this.#all().flatMap(({ affects, message }) => (affects(tool) ? message : []))
    if (messages.length > 0) return new DroidDeckError('CONFIG_INVALID', messages.join(' '))
    if (!inFamily('frida', tool) || !areFridaToolsOff(this.#host)) return null
    return new DroidDeckError('POLICY_DENIED', 'The row frida-tools in cordis.patch.yml turns the frida tools off.')
  }

  /** The patches are read each time, since saving a row that DSH skips does not reload the plugin. */
  #all(): Fault[] {
    const ignored = ignoredRows(this.#host).map(({ id, rightId, family, cause, keys }): Fault => {
      const remedy =
        cause === 'placement'
          ? 'Move those keys under config.'
          : `Give the row the id ${rightId}, and delete its name line.`
      return {
        message: `The row ${id} in cordis.patch.yml does not reach DroidDeck, so tools refuse to run without its ${keys.join(', ')}. ${remedy}`,
        // The droiddeck row's disabledTools may name tools of either family.
        affects: (tool) => inFamily(family, tool) || inFamily('frida', tool),
      }
    })
    return [...this.#clashes, ...ignored]
  }
}
