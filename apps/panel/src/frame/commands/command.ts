import type { LucideIcon } from 'lucide-react'
import type { Binding } from '../../ui/input/bindings.ts'

export interface Command {
  /** The id is English and is searched too, so that English words find the command in any language. */
  id: string
  label: string
  icon: LucideIcon
  detail?: string
  shortcut?: Binding
  isCurrent?: boolean
  run(): void
}

export interface CommandGroup {
  id: string
  title: string
  commands: Command[]
}

/** A group lists a limited number of commands, since a device has hundreds of apps. */
const MAX_WITHOUT_SEARCH = 25
const MAX_MATCHES = 50

/** The commands that have every word, in their label or their group's. They are ordered by how early the first word comes. */
export function searchCommands(groups: readonly CommandGroup[], search: string): CommandGroup[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean)
  const found = groups.map((group) => {
    const ranked = group.commands
      .flatMap((command) => {
        const text = [command.label, command.detail, group.title, command.id, group.id].join(' ').toLowerCase()
        return words.every((word) => text.includes(word)) ? { command, rank: text.indexOf(words[0] ?? '') } : []
      })
      .sort((a, b) => a.rank - b.rank)
      .slice(0, words[0] ? MAX_MATCHES : MAX_WITHOUT_SEARCH)
    return { ...group, commands: ranked.map(({ command }) => command), rank: ranked[0]?.rank ?? 0 }
  })
  return found.filter(({ commands }) => commands.length > 0).sort((a, b) => a.rank - b.rank)
}
