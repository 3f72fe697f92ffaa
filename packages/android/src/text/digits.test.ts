import { expect, test } from 'vitest'
import { asciiDigits } from './digits.ts'

// The last has its digits in the middle of several adjoining rows.
test.each(['arab', 'arabext', 'beng', 'deva', 'mymr', 'mathsans'])('the digits of %s are read', (numberingSystem) => {
  const digits = new Intl.NumberFormat('en', { numberingSystem, useGrouping: false }).format(1_234_567_890)
  expect([digits === '1234567890', asciiDigits(`at ${digits}`)]).toEqual([false, 'at 1234567890'])
})
