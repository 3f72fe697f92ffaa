export const common = {
  cancel: 'Cancel',
  dismiss: 'Dismiss',
  loading: 'Loading…',
  working: 'Working…',
  retry: 'Try again',
  refresh: 'Refresh',
  actions: 'Actions',
  showMore: 'Show more ({{count, number}} left)',
  noAnswer: 'No answer came from DroidDeck. Check that it is running, and try again. ({{detail}})',
  retrying: 'It keeps trying.',
  noMatchHint: 'Shorten the search, or clear it.',
  form: {
    fault: '{{label}}: {{problem}}',
    rules: {
      required: 'fill this in.',
      wholeNumber: 'enter a whole number.',
      text: 'put text in double quotes.',
      invalid: 'this value cannot be used.',
      atLeast: 'enter {{limit, number}} or more.',
      atMost: 'enter {{limit, number}} or less.',
      mostCharacters: 'use at most {{limit, number}} characters.',
      mostItems: 'give at most {{limit, number}} values.',
    },
  },
} as const

export const charts = {
  label:
    'Charts. Arrow keys move the cursor, and with Shift they select. Plus and minus zoom. Page Up and Page Down pan.',
  noFrames: 'no frames',
  notMeasurable: 'not measurable',
  tracks: { cpu: 'CPU', memory: 'Memory', frames: 'Frames', power: 'Battery' },
  series: {
    cpu: 'Of one core',
    rss: 'RSS',
    pss: 'PSS',
    javaHeap: 'Java heap',
    nativeHeap: 'Native heap',
    graphics: 'Graphics',
    fps: 'FPS',
    janky: 'Janky',
    surfaceFps: 'SurfaceView FPS',
    refresh: 'Display',
    temperature: 'Temperature',
    battery: 'Charge',
  },
  markers: { crash: 'Crash', started: 'Started', ended: 'Ended', installed: 'Installed', clock: 'Clock set' },
  perMinute: '{{size}}/min',
} as const

export const find = {
  next: 'Next match',
  previous: 'Previous match',
  close: 'Close find',
  none: 'No matches',
  searching: 'Searching…',
  position: '{{ordinal, number}} of {{count, number}}',
} as const

export const share = {
  send: 'Send to the conversation',
  copy: 'Copy as Markdown',
  added: 'Added to your message',
  tooLong: 'That is over {{count, number}} characters. Select less, or tell the agent what to search for.',
} as const
