import { basename } from 'node:path'
import { expect, test } from 'vitest'
import { siblingSockets, socketPath } from './local-socket.ts'

const LONG = `/Users/${'名'.repeat(20)}/Library/Application Support/droiddeck`

test("on macOS a socket's path fits sockaddr_un, however long the data folder's is", () => {
  const on = (dataDir) => socketPath('1', { dataDir }, 'serve', 'darwin')
  expect(on('/Users/me/Library/Application Support/droiddeck')).toMatch(/Support\/droiddeck\/run\/\w+\.sock$/)
  expect(on(LONG)).toMatch(/^\/tmp\/droiddeck-/)
  expect(Buffer.byteLength(on(LONG))).toBeLessThan(104)
})

test.each([
  ['win32', 'C:\\data', (path) => path.split('\\').at(-1)],
  ['darwin', LONG, basename],
])("on %s, only this data folder's servers are looked for among all that is listed", (platform, dataDir, nameOf) => {
  const on = (version, folder) => socketPath(version, { dataDir: folder }, 'serve', platform)
  const listed = ['lsass', nameOf(on('2', dataDir)), nameOf(on('1', `${dataDir}2`))]
  expect(siblingSockets(on('1', dataDir), listed)).toEqual([on('2', dataDir)])
})
