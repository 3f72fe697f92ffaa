import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('buildHistory', {
  markGood: 'Mark {{package}} {{version}}, build {{build}} as good',
  unmarkGood: 'Take the good mark off {{package}} build {{build}}',
  meaningLabel: 'Means',
  markMeaning: 'A rollback from a later build goes back to this one.',
  nothingToMark: '{{package}} is not installed. To mark an earlier build, give its id.',
  notKept: 'The copy of {{version}}, build {{build}} is no longer kept. Install it again, and then mark it.',

  operationHasNoBuild: 'Operation {{id}} installed no build.',
  ambiguousBuild: 'Several builds start with {{prefix}}.',
  unknownBuild: '{{serial}} has had no build {{build}}.',
  unknownBuildOf: '{{serial}} has had no build {{build}} of {{package}}.',
  listTheBuilds: "adb_operation_ledger's list, with package, shows the builds.",
})
