export const common = {
  cancel: 'Cancel',
  dismiss: 'Dismiss',
  loading: 'Loading…',
  working: 'Working…',
  retry: 'Try again',
  refresh: 'Refresh',
  actions: 'Actions',
  showMore: 'Show more ({{count, number}} left)',
  retrying: 'It keeps trying.',
  noMatchHint: 'Shorten the search, or clear it.',
} as const

export const find = {
  next: 'Next match',
  previous: 'Previous match',
  close: 'Close find',
  none: 'No matches',
  searching: 'Searching…',
  position: '{{ordinal, number}} of {{count, number}}',
} as const
