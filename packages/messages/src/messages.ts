import { defineMessages } from './catalogue.ts'

export const messages = defineMessages('advice', {
  toolHint: ' ({{tool}})',
})
