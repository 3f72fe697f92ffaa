import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('healthSections', {
  booting: 'Android has not finished booting.',
  storageFull: 'Storage is {{percent}}% full, with {{available}} left.',

  noThermalService: 'Thermal status: the device has no thermal service.',
  thermalUnread: 'The thermal status could not be collected: {{reason}}',
  batteryFrozen: "The battery's values are frozen, so its heat is unknown. Run dumpsys battery reset.",
  batteryHot: 'The battery is at {{celsius}} °C.',
  batteryLow: 'The battery is at {{percent}}%.',
  batteryLowNotCharging: 'The battery is at {{percent}}% and not charging.',
  batteryHealth: "The battery's health is {{health}}.",
  throttled: 'The device is throttled for heat: its thermal status is {{status}}.',

  anrDialog: 'An ANR dialog blocks the screen: {{title}}',
  crashDialog: 'A crash dialog blocks the screen: {{title}}',
  debuggerDialog: 'A dialog that waits for a debugger blocks the screen: {{title}}',
  permissionDialog: 'A permission prompt blocks the screen: {{title}}',

  restartedWithoutReboot: 'Android restarted without a reboot: system_server is not the process it was.',
  systemServerRestarted: 'system_server restarted',
  rebooted: 'The device rebooted at {{time}}. Reason: {{reason}}.',
  rebootedWithoutReason: 'The device rebooted at {{time}}. Reason: not given.',

  crashesMayBeMissing: 'Crashes may be missing. {{problem}}',
  killedInUse: '{{process}} was killed for low memory while in use, last at {{time}}.',
  lostInDropbox: {
    one: 'Dropbox has lost the contents of {{count}} crash, the first a {{tag}}.',
    other: 'Dropbox has lost the contents of {{count}} crashes, the first a {{tag}}.',
  },

  unwatched:
    "Nobody watched from {{from}} to {{to}}, and neither the device's log nor its dropbox reaches back that far.",
  unwatchedInAll: 'In all, {{count}} stretches are not accounted for.',

  growth: '{{package}}: {{trend}}',
  noMainProcess: 'The main process of {{package}} is not running, only {{process}}.',
  noBaseline: 'Comparison: {{package}} has no baseline on this device.',
  nothingCompared: 'Nothing could be compared with the baseline "{{baseline}}". Save a new one.',
})
