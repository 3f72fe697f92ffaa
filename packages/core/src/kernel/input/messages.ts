import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('input', {
  sentence: '{{clauses}}.',
  fieldProblem: '{{field}}: {{problem}}',
  required: 'is required',
  invalid: 'Invalid input',
  wrongType: 'Invalid input: expected {{expected}}, received {{received}}',
  wrongOption: 'Invalid option: expected one of {{options}}',
  tooSmall: 'Too small: expected {{type}} to be {{bound}}',
  tooBig: 'Too big: expected {{type}} to be {{bound}}',
  tooShort: 'Too small: expected {{type}} to have {{bound}} {{unit}}',
  tooLong: 'Too big: expected {{type}} to have {{bound}} {{unit}}',
  unknownKeys: 'unknown key {{keys}}',
  keys: 'The keys are {{keys}}.',
  keysOf: 'The keys of {{field}} are {{keys}}.',
  noKeys: 'It takes no keys.',
  tooDeep: 'The arguments are nested more than {{levels}} levels deep.',
  hasNul: 'must not hold a NUL character',
})
