export const frame = {
  tabs: 'Tools',
  lateTabs: { frida: 'Frida', health: 'Health', profiler: 'Profiler' },
  ownWindow: 'Open in its own window',
  lost: 'DroidDeck has stopped or cannot be reached, so this page is not live. It keeps trying to reconnect.',
  refusedTitle: 'This page needs a new link',
  refused: 'Open the URL that droiddeck printed when it started. Each start has a token of its own.',
  failedTitle: 'This tab failed',
  reload: 'Reload',
  look: 'Theme and language',
  theme: 'Theme',
  language: 'Language',
  themes: { system: 'As the system', light: 'Light', dark: 'Dark' },
  browserLanguage: 'As the browser',
  dialogFailed: 'That could not be opened. Reload the page, and try again.',
} as const

export const dsh = {
  signInTitle: 'Sign in to use your devices',
  signIn:
    'Open the latest link to DroidDeck in the terminal that runs DSH, or paste it here. If it shows none, open the link to DSH itself. Each browser needs this once.',
  link: 'Sign-in link',
  submit: 'Sign in',
  wrongLink: 'That link did not work. A link works once, so take the latest one from the terminal.',
} as const
