// Each table has one owner, and only the owner runs SQL on it.
import { Visitor } from 'oxc-parser'
import { featureFolderOf, propertiesOf, type Source } from './source.ts'
import { CORE, KERNEL } from './stack.ts'

const KERNEL_TABLES = ['operations']

const SCHEMA_CHANGE =
  /\b(?:CREATE (?:VIRTUAL )?TABLE (?:IF NOT EXISTS )?(?<created>\w+)|DROP TABLE (?:IF EXISTS )?(?<dropped>\w+)|ALTER TABLE (?<oldName>\w+) RENAME TO (?<newName>\w+))/g
/** Keywords in capitals tell a part of a statement from a sentence. `FROM` may be followed by a list. */
const TABLE_LIST = /\b(?:FROM|JOIN|INTO|UPDATE(?: OR \w+)?|TABLE)\s+((?:"?\w+"?(?: (?:AS )?[a-z]\w*)?,\s*)*"?\w+)/g
const LOWER_CASE_STATEMENT = /^\s*(?:select|insert|replace|update|delete|with)\s/

const isMigration = ({ file }: Source): boolean => file.startsWith(`${CORE}/`) && file.includes('/migrations/')

/** Each table that is left after all migrations, with the file that creates it. */
function createdTables(sources: readonly Source[]): Map<string, string> {
  const tables = new Map<string, string>()
  for (const { file, strings } of sources.filter(isMigration).sort((a, b) => a.file.localeCompare(b.file))) {
    for (const { groups = {} } of strings.join('\n').matchAll(SCHEMA_CHANGE)) {
      const added = groups.created ?? groups.newName
      tables.delete(groups.dropped ?? groups.oldName ?? '')
      if (added) tables.set(added, file)
    }
  }
  return tables
}

function declaredTables({ program }: Source): string[] {
  const tables: string[] = []
  new Visitor({
    CallExpression({ callee, arguments: [definition] }) {
      const isDefinition = callee.type === 'Identifier' && callee.name === 'defineFeature'
      if (!isDefinition || definition?.type !== 'ObjectExpression') return
      const list = new Map(propertiesOf(definition)).get('tables')
      for (const table of list?.type === 'ArrayExpression' ? list.elements : []) {
        if (table?.type === 'Literal') tables.push(String(table.value))
      }
    },
  }).visit(program)
  return tables
}

function namedTables({ strings }: Source): Set<string> {
  const lists = strings.flatMap((text) => {
    const pattern = LOWER_CASE_STATEMENT.test(text) ? new RegExp(TABLE_LIST, 'gi') : TABLE_LIST
    return [...text.replace(/\bmain\./g, '').matchAll(pattern)].map(([, list = '']) => list)
  })
  return new Set(lists.flatMap((list) => list.split(',').flatMap((item) => /\w+/.exec(item)?.[0] ?? [])))
}

export function tableFaults(sources: readonly Source[]): string[] {
  const faults: string[] = []
  const created = createdTables(sources)
  const owners = new Map(KERNEL_TABLES.map((table) => [table, KERNEL]))
  for (const source of sources) {
    const folder = featureFolderOf(source.file)
    if (!folder || source.file !== `${folder}/feature.ts`) continue
    for (const table of declaredTables(source)) {
      const owner = owners.get(table)
      if (owner) faults.push(`${source.file} declares the table ${table}, which belongs to ${owner}.`)
      else owners.set(table, folder)
      if (!created.has(table)) faults.push(`${source.file} declares the table ${table}, which no migration creates.`)
    }
  }
  for (const [table, file] of created) {
    if (!owners.has(table)) faults.push(`${file} creates the table ${table}, which no feature.ts lists in \`tables\`.`)
  }
  for (const source of sources.filter((one) => !isMigration(one))) {
    for (const table of namedTables(source)) {
      const owner = owners.get(table)
      if (owner && !source.file.startsWith(`${owner}/`))
        faults.push(`${source.file} runs SQL on the table ${table}, which belongs to ${owner}.`)
    }
  }
  return faults
}
