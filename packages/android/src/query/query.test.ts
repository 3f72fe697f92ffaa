import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { completeQuery } from './complete.ts'
import { parseQuery } from './parse.ts'
import { QueryError } from './terms.ts'
import { quoteQueryValue } from './tokens.ts'

function show(query) {
  if (query.type === 'not') return `not ${show(query.part)}`
  if (query.parts) return `(${query.parts.map(show).join(` ${query.type} `)})`
  if (query.type === 'text') return `${query.field} ${query.mode} <${query.text}>`
  const { span: _, ...term } = query
  return Object.values(term).join(' ')
}

test.each([
  ['tag:a level:error tag:b', '((tag contains <a> or tag contains <b>) and level E true)'],
  ['tag:a -tag:b', '(tag contains <a> and not tag contains <b>)'],
  ['foo bar', '(line contains <foo> and line contains <bar>)'],
  ['tag:a tag:b | tag:c', '(tag contains <a> and (tag contains <b> or tag contains <c>))'],
  ['tag:a|b', 'tag contains <a|b>'],
  ['package:mine package:x', '(mine and package contains <x>)'],
  ['a | b & c', '(line contains <a> or (line contains <b> and line contains <c>))'],
  ['(tag=:a tag~:b) & -c', '((tag equals <a> or tag regex <b>) and not line contains <c>)'],
  ['-(a | b)', 'not (line contains <a> or line contains <b>)'],
  ['tag: spaced', 'tag contains <spaced>'],
  ['message:a\\ b', 'message contains <a b>'],
  [`message:'it "is"' "say \\"hi\\""`, '(message contains <it "is"> and line contains <say "hi">)'],
  ['message~:"\\d+ ms"', 'message regex <\\d+ ms>'],
  ['(tag~:(a|b)+$)', 'tag regex <(a|b)+$>'],
  ['onCreate() -->', '(line contains <onCreate()> and line contains <-->>)'],
  ['https://example.com/a?b=1&c', 'line contains <https://example.com/a?b=1&c>'],
  ['tag:Camera:Session', 'tag contains <Camera:Session>'],
  ['level:WARN', 'level W true'],
  ['Level:warn', 'level W true'],
  ['-TAG=:Net', 'not tag equals <Net>'],
  ['tag：x message～：a+', '(tag contains <x> and message regex <a+>)'],
  ['tag：x ｜ tag：y', '(tag contains <x> or tag contains <y>)'],
  ['message:错误：超时', 'message contains <错误：超时>'],
  ['PID: 12', '(line contains <PID:> and line contains <12>)'],
  ['Name:Ada', 'line contains <Name:Ada>'],
  ['level:fatal', 'level F true'],
  ['is:d is:crash is:stacktrace', '(level D false or crash or stacktrace)'],
  ['age:5m name:x', '(age 300000 and name)'],
  ['pid:1 pid:2 uid:u0_a5 -buffer:crash', '((id pid 1 or id pid 2) and id uid 10005 and not buffer crash)'],
  ['package:"mine"', 'package contains <mine>'],
  ['  ', '()'],
])('%s reads as %s', (text, expected) => {
  expect(show(parseQuery(text))).toBe(expected)
})

test.each([
  ['tag:a level:loud', 'loud', /one of verbose/],
  ['age:5', '5', /s, m, h or d/],
  ['pid:x', 'x', /a number/],
  ['is:fast', 'fast', /crash, stacktrace/],
  ['level~:e', 'level~:', /text keys only/],
  ['a tag:', 'tag:', /needs a value/],
  ['a "open', '"open', /never closed/],
  ['(a b', '(', /never closed/],
  ['a) b', ')', /closes nothing/],
  ['a |', '|', /must follow/],
  ['& a', '&', /each side/],
  ['a ()', '()', /empty/],
])('%s is refused at %s', (text, culprit, message) => {
  const start = text.lastIndexOf(culprit)
  expect(() => parseQuery(text)).toThrow(
    expect.objectContaining({ message: expect.stringMatching(message), span: { start, end: start + culprit.length } }),
  )
})

test('a query that is too long or too deep is refused', () => {
  expect(() => parseQuery('a'.repeat(2001))).toThrow(/2000 characters/)
  expect(() => parseQuery('a '.repeat(101))).toThrow(/100 terms/)
  expect(() => parseQuery('('.repeat(1000))).toThrow(/nested/)
})

test('any text either parses or gives an error inside it, and can be completed anywhere', async () => {
  const piece = fc.constantFrom('tag', 'level', ':', '~', '=', '-', '(', ')', '|', '&', ' ', '"', "'", '\\', 'e', '中')
  await fc.assert(
    fc.property(fc.string({ unit: piece }), fc.nat(), (text, caret) => {
      expect(completeQuery(text, caret % (text.length + 1), {})).toBeInstanceOf(Array)
      try {
        parseQuery(text)
      } catch (error) {
        expect(error).toBeInstanceOf(QueryError)
        expect(text.slice(error.span.start, error.span.end)).not.toBe('')
      }
    }),
    { numRuns: 3000 },
  )
})

test('any text can be quoted as a value', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'a\\"\' ()|&-:\n中') }), (text) => {
      expect(parseQuery(`tag=:${quoteQueryValue(text)}`)).toMatchObject({ field: 'tag', text })
    }),
    { numRuns: 1000 },
  )
})

test('completes keys, fixed values, and the tags that the log has', () => {
  const complete = (text) =>
    completeQuery(text, text.length, { tag: ['MyNet', 'Network Stack'] }).map(
      ({ start, insert }) => text.slice(0, start) + insert,
    )
  expect(complete('a -ta')).toEqual(['a -tag:', 'a -tag=:', 'a -tag~:'])
  expect(complete('level:w')).toEqual(['level:warn '])
  expect(complete('Lev')).toEqual(['level:'])
  expect(complete('tag:net')).toEqual(['tag:"Network Stack" ', 'tag:MyNet '])
  expect(complete('tag~:net')).toEqual([])
})
