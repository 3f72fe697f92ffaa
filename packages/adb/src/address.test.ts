import { expect, test } from 'vitest'
import { localServerAddress, parseHostPort } from './address.ts'

test.each([
  ['phone.local', { host: 'phone.local', port: null }],
  ['127.0.0.1:5555', { host: '127.0.0.1', port: 5555 }],
  ['[::1]:5555', { host: '::1', port: 5555 }],
  ['::1', { host: '::1', port: null }],
  ['a:70000', null],
  ['a b', null],
  ['emu:5554,5555', null],
])('%s is the address %j', (text, expected) => {
  expect(parseHostPort(text)).toEqual(expected)
})

test("the local server is the one that adb's own variables name", () => {
  expect(localServerAddress({})).toEqual({ host: '127.0.0.1', port: 5037 })
  expect(localServerAddress({ ANDROID_ADB_SERVER_PORT: '6', ANDROID_ADB_SERVER_ADDRESS: 'lab' })).toEqual({
    host: 'lab',
    port: 6,
  })
  expect(localServerAddress({ ADB_SERVER_SOCKET: 'tcp:7', ANDROID_ADB_SERVER_PORT: '6' })).toEqual({
    host: '127.0.0.1',
    port: 7,
  })
  expect(localServerAddress({ ADB_SERVER_SOCKET: 'localfilesystem:/s' })).toEqual({ path: '/s' })
  expect(() => localServerAddress({ ANDROID_ADB_SERVER_PORT: 'x' })).toThrow(/ANDROID_ADB_SERVER_PORT/)
})
