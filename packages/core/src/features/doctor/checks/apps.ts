import {
  API,
  isBefore,
  parseApkPaths,
  parseComponents,
  parsePackageDump,
  parsePackageList,
  parseUsers,
} from '@droiddeck/android'
import { type Answer, type Check, check, type Fields, fieldsOf, NotChecked, noArguments } from '../check.ts'

/** Every device has it. */
const FRAMEWORK = 'android'
const SETTINGS_APP = 'com.android.settings'

function readPackages({ text }: Answer, sdk: number | null, ...columns: ('appId' | 'versionCode')[]): Fields {
  const framework = parsePackageList(text).find(({ name }) => name === FRAMEWORK)
  return fieldsOf(framework, 'name', ...(isBefore(API.android8, sdk) ? [] : columns))
}

function readComponents({ text }: Answer, reasonForNone: string): Fields | NotChecked {
  return text.includes('No activities found') ? new NotChecked(reasonForNone) : { components: parseComponents(text) }
}

export const APP_CHECKS: readonly Check[] = [
  check('users', { feature: 'packages', arguments: noArguments, read: ({ text }) => ({ users: parseUsers(text) }) }),
  check('currentUser', {
    feature: 'packages',
    arguments: noArguments,
    read: ({ text }) => ({ user: /^\d+$/m.test(text) }),
  }),
  check('packages', {
    feature: 'packages',
    arguments: ({ sdk }) => [sdk],
    read: (answer, { sdk }) => readPackages(answer, sdk, 'appId'),
  }),
  check('userPackages', {
    feature: 'packages',
    arguments: ({ sdk }) => [sdk, null, 'all' as const],
    read: (answer, { sdk }) => readPackages(answer, sdk, 'appId', 'versionCode'),
  }),
  check('packageDump', {
    feature: 'packageDetails',
    arguments: () => [FRAMEWORK],
    relevantLines: /^Packages:|^ +(Package \[|User \d+:|\w+=)/,
    read({ text }, { zone }) {
      const details = parsePackageDump(text, FRAMEWORK, 0)
      return {
        ...fieldsOf(details, 'versionCode', 'versionName', 'targetSdk', 'appId', 'codePath', 'system', 'users'),
        lastUpdateTime: zone.parse(details?.lastUpdateTime ?? '', Date.now()),
      }
    },
  }),
  check('apkPaths', {
    feature: 'builds',
    arguments: () => [FRAMEWORK, null],
    read({ text }, known) {
      known.apkPath = parseApkPaths(text)[0]
      return { path: known.apkPath }
    },
  }),
  check('hashFiles', {
    feature: 'builds',
    round: 2,
    arguments: ({ apkPath }) => (apkPath ? [[apkPath]] : new NotChecked('No APK was found to hash.')),
    read: ({ text }) => ({ hash: /^[\da-f]{64} /.test(text) }),
  }),
  check('launchers', {
    feature: 'activities',
    arguments: () => [SETTINGS_APP, null, 'android.intent.category.LAUNCHER'],
    read: (answer) => readComponents(answer, 'The device has no Settings app to look for.'),
  }),
  check('browsers', {
    feature: 'browsers',
    arguments: noArguments,
    read: (answer) => readComponents(answer, 'The device has no browser to look for.'),
  }),
]
