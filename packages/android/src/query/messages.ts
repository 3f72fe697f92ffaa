import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('query', {
  closesNothing: 'This ) closes nothing. To look for it, put the text in quotes.',
  groupNotClosed: 'This ( is never closed. To look for it, put the text in quotes.',
  quoteNotClosed: 'This quote is never closed.',
  emptyGroup: 'These parentheses are empty.',
  termMustFollow: 'A term must follow {{operator}}.',
  needsTerms: '{{operator}} needs a term on each side.',
  needsValue: '{{key}}: needs a value.',
  tooDeep: 'Parentheses may be nested {{most}} deep at most.',
  tooLong: 'A query may have {{most}} characters at most.',
  tooManyTerms: 'A query may have {{most}} terms at most.',
  notTextKey: 'Write {{key}}: here; = and ~ go with text keys only.',

  wrongValue: '{{key}}: takes {{expected}}, not "{{text}}".',
  oneOf: 'one of {{values}}',
  kindOrLevel: 'crash, stacktrace or a level',
  number: 'a number',
  age: 'a number and s, m, h or d, such as 5m',
  uid: 'a number or a name such as u0_a123',
})
