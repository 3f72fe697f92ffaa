import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('policy', {
  toolDisabled: '{{tool}} is turned off by disabledTools in the config.',
  changeDenied: 'This is a change, and approvalMode.change in the config is "deny". Nothing ran. Reading still works.',
  interactionDenied:
    'This is an interaction, and approvalMode.interact in the config is "deny". Nothing ran. Reading still works.',
  grantEnded: 'The grant was revoked or ran out before this was sent. Call again, and the person is asked anew.',
  wayForRead:
    "If it is meant to read, a plainer form may run at once. approvalMode: {change: allow} in DroidDeck's config is not for reads, since it lets every change run unasked.",
  wayForFile: 'A file that the person puts in the workspace is read unasked.',
  wayByConfig: "To let it run unasked, set approvalMode: {{setting}} in DroidDeck's config.",
  noWayPastSandbox: "No approvalMode lifts the agent's sandbox.",

  nobodyToAsk: "This needs a person's approval, but {{reason}}. Nothing ran.",
  noPanel: 'no panel is open',
  noPanelAnd: 'no panel is open, and {{obstacle}}',
  hostHasNobody: '{{host}} has nobody to ask',
  wayToPanel: 'Run droiddeck with the same config (--demo counts) and keep its panel open.',
  reviewTooLong:
    'A person is shown a call in full, in 1,000,000 characters at most. Split this one, or send it as one file.',
  tooManyPending: '{{count}} calls already wait for approval. Wait for those.',
  expired: 'Nobody answered in 5 minutes. Nothing ran.',
  dismissed: 'The request was dismissed unanswered. Nothing ran.',
  denied: 'The person denied this call. Nothing ran.',
  theirReason: 'Their reason: {{reason}}',

  onShare: '{{path}} is on a network share or is a device. Give a path in the workspace, or one with a drive letter.',
  unfitForWindows: 'Windows cannot have a file named {{name}}: {{path}}',
  inConfigFolder: "{{path}} is in DroidDeck's config folder.",
  inDataFolder: "{{path}} is in DroidDeck's data folder.",
  readOnlySandbox: '{{path}} cannot be written by an agent whose sandbox is read-only.',
  amongSettings: "{{path}} is among the user's settings.",
  outsideWorkspace: '{{path}} is outside the workspace.',
  exists: '{{path}} exists already.',
  useNewName: 'A new name would overwrite nothing.',
  ownFile: '{{path}} is one of the files that DroidDeck locks, and cannot be read.',
  notAFile: 'localPath: {{path}} is there already, and is not a file.',
})
