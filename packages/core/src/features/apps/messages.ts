import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('apps', {
  currentUser: 'the current user',
  user: 'user {{user}}',
  versionCode: 'version code {{code}}',
  unknownVersionCode: 'version code unknown',
  notAPackageName: 'expected a package name such as com.example.app',

  userClosed: 'Android keeps user {{user}} closed to adb, as it does Secure Folder and managed work profiles.',
  notInstalled: '{{package}} is not installed for {{user}}.',
  installedForOthers: 'It is installed for user {{users}}.',
  listTheApps: 'List the apps (adb_app).',
  listTimedOut: '{{serial}} did not list its packages in time.',
  packageServiceBusy: "Android's package service is too busy to answer. Try again.",
  packageServiceDown: "Android's package service does not answer ({{reason}}). Wait for the boot to end.",

  noLauncher: '{{package}} has no launcher activity. Give activity or url.',
  displayUnsupported: 'display: choosing one needs Android 8 or later.',
  notStarted: 'Android did not start it: {{reason}}',

  notCleared: 'Android did not clear {{package}}: {{reason}}',
  notUninstalled: 'Android did not uninstall {{package}}: {{reason}}.',
  isDeviceAdmin: 'It is a device admin: deactivate that in Settings first.',
  notGranted: 'Android did not grant {{permission}}: {{reason}}',
  notRevoked: 'Android did not revoke {{permission}}: {{reason}}',
  permissionNotRequested: '{{package}} does not request it.',
  permissionFixed: 'it is fixed by the system or by a policy, or is no runtime permission.',
})
