export const timeline = {
  title: 'Timeline',
  span: '{{span}} in view',
  days: '{{days, number}} days',
  allApps: 'All apps',
  cut: 'Older events are left out. Zoom in to see them.',
  zoomIn: 'Show less time',
  zoomOut: 'Show more time',
  follow: 'Go to the present',
  beforeSamples: 'There are no samples of the time that is chosen on the timeline.',
  notes: 'Notes',
  removeNote: 'Remove the note',
} as const
