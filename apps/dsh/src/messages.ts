import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('dsh', {
  agent: 'agent (DSH {{session}})',
  subagent: 'subagent (DSH {{session}})',
  agentEnded: 'Its agent has ended.',
  agentIdle: 'Its agent was idle for 30 minutes.',
  reloadedOrStopped: 'DroidDeck was reloaded or stopped.',
  reloaded: 'DroidDeck was reloaded. Call again.',

  cannotAsk: 'this DSH profile has no way to ask',
  neverAsksForSubagent: 'DSH never asks for a subagent',
  neverAsksUnderFullAccess: 'DSH never asks under full access',
  notLoggedIn: "You are not logged in to DSH. Open the URL that DSH's terminal shows.",
  notSignedIn: "You are not signed in. Open DroidDeck's sign-in link, which DSH's terminal shows.",

  stillInstalled:
    '{{plugin}} is still installed, so the {{family}} tools are off. Run "dsh plugin --profile {{profile}} remove {{plugin}}", and restart DSH.',
  toolsTaken:
    'Another plugin has the tools {{tools}}, which would bypass approvals, so they are off. Remove that plugin, or list them in disabledTools to leave them to it.',
  rowIgnored:
    'The row {{id}} in cordis.patch.yml does not reach DroidDeck, so tools refuse to run without its {{keys}}.',
  moveKeys: 'Move those keys under config.',
  changeRowId: 'Give the row the id {{id}}, and delete its name line.',
  fridaToolsOff: 'The row frida-tools in cordis.patch.yml turns the frida tools off.',
  fridaRowDisabled: "The frida-runtime row in the DSH profile's cordis.patch.yml is disabled, so Frida is off.",
  fridaRowInvalid: "The frida-runtime row in the DSH profile's cordis.patch.yml: {{fault}}",
  twoFridaBlocks: 'the droiddeck row has a frida block too. Keep one of them.',
})
