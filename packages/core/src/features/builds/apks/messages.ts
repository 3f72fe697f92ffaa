import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('apks', {
  notAnApk: '{{source}} is not an APK: {{reason}}.',
  noManifest: 'it has no AndroidManifest.xml',
  isBundle: 'it is an App Bundle. Make APKs of it with bundletool',
  isArchive: 'it is an archive of APKs. Unzip it, and give those as a list',
  manifestTooLarge: 'its manifest is over 16 MB',
  manifestUnreadable:
    'its AndroidManifest.xml is not a compiled manifest, with at most 200 attributes an element and 64 KB a string',
  isEmpty: 'it is empty',
  notAZip: 'it is not a whole zip file. It is of another kind, or was cut short',

  baseMissing: '{{source}} is a split, and its base APK is missing.',
  twoPackages: '{{source}} is of {{package}}, and {{baseSource}} of {{basePackage}}.',
  twoBases: '{{first}} and {{second}} are both base APKs.',
  sameSplit: '{{first}} and {{second}} are both the split {{split}}.',
  giveOneApp: "Give one app's base APK with its splits.",

  cannotCopy: 'Cannot keep a copy of {{source}} in the data folder',
  notAFile: '{{path}} is not a file. Give the APK itself, or a list of splits.',
  tooLarge: '{{path}} is over 4 GB, which no APK is.',
  isOwnStore: "{{path}} is DroidDeck's own store.",
})
