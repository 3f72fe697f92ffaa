import { expect, test } from 'vitest'
import { backendPhrases } from '../apps/panel/src/i18n/zh/backend/index.ts'
import { backendWording } from './backend-wording.ts'

const { sentences, operations, labels, values } = backendPhrases
const phrases = [sentences, operations, labels, ...Object.values(values)].flatMap(Object.entries)
const wording = backendWording()

/** In code that also writes for people: a device's own words, a command, or what only an agent reads. */
const NEVER_SHOWN = [
  '(no serial number)',
  'Caused by',
  'Drop box contents',
  'Recording of',
  'more lines',
  'npm install --prefix . --ignore-scripts=false --no-audit --no-fund',
  'the crash of',
  'until has passed',
]
/** zod's, the system's, and a key of an object. */
const FROM_ELSEWHERE = /^(Invalid|Too (small|big)|permission denied|Memory$)/

test('all that the backend can say in the panel has its Chinese', () => {
  const english = phrases.map(([phrase]) => phrase).join('\n')
  const missing = wording
    .filter(({ words, isShown }) => isShown && /[a-z]{2} [a-z]|^[A-Z][a-z]* [a-z]/.test(words))
    .filter(({ words }) => !english.includes(words) && !NEVER_SHOWN.includes(words))
  expect(missing.map(({ file, words }) => `${file}: ${words}`)).toEqual([])
})

test('no Chinese is kept for what the backend does not say', () => {
  const pieces = [...new Set(wording.map(({ words }) => words))].filter(Boolean)
  const isSaid = (phrase) => {
    const spans = pieces.flatMap((piece) => {
      const starts = phrase.includes(piece) ? [...phrase.matchAll(new RegExp(RegExp.escape(piece), 'g'))] : []
      return starts.map(({ index }) => [index, index + piece.length])
    })
    return [...phrase.matchAll(/[a-z]+/gi)].every(({ index, 0: word }) =>
      // A plural's s is added by code.
      spans.some(([from, to]) => from <= index && index + word.replace(/s$/, '').length <= to),
    )
  }
  const stale = phrases.map(([phrase]) => phrase).filter((phrase) => !FROM_ELSEWHERE.test(phrase) && !isSaid(phrase))
  expect(stale).toEqual([])
})

test('each translation has a place for every value', () => {
  const lacking = phrases.filter(
    ([phrase, translation]) =>
      !FROM_ELSEWHERE.test(phrase) &&
      String(translation.match(/\{\d\}/g)?.sort()) !==
        String(phrase.match(/\{[#*~]?\}/g)?.map((_, at) => `{${at + 1}}`)),
  )
  expect(lacking).toEqual([])
})
