import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('activity', {
  notAnId: "expected an operation's id, or 8 or more characters of a build's",
  notABuildId: "expected 8 or more characters of a build's id",
  toOnlyForRollback: 'to is for rollback, in place of id',
  recordNeedsNote: 'record needs note',
  needsPackageOrId: '{{command}} needs package or id',

  list: 'List operations',
  record: 'Record a note',
  markGood: 'Mark {{target}} as good',
  rollBack: 'Roll {{target}} back',
  withNote: '{{summary}}. Note: {{note}}',
})
