export const staging = {
  uploading_one: 'Uploading {{name}}',
  uploading_other: 'Uploading {{count}} items',
  downloading: 'Downloading {{name}}',
  uploadFailed:
    '{{name}} could not be uploaded. Check that it has not changed or moved, and that DroidDeck is running.',
} as const

export const connection = {
  noAnswer: 'No answer came from DroidDeck. Check that it is running, and try again. ({{detail}})',
} as const
