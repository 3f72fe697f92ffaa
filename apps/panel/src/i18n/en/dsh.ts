export const dsh = {
  signInTitle: 'Sign in to use your devices',
  signIn:
    'Open the latest link to DroidDeck in the terminal that runs DSH, or paste it here. If it shows none, open the link to DSH itself. Each browser needs this once.',
  link: 'Sign-in link',
  submit: 'Sign in',
  wrongLink: 'That link did not work. A link works once, so take the latest one from the terminal.',
}
