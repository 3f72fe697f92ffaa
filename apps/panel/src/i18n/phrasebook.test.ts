import { expect, test } from 'vitest'
import { phrasebook } from './zh/backend/index.ts'

test.each([
  ['The battery is at 46.5 °C.', '电池温度为 46.5 °C。'],
  ['There is no device a. Connected: b, c.', '没有设备 a。已连接：b, c。'],
  ['a.b is not installed for user 10. It is installed for user 0.', '用户 10 未安装 a.b。用户 0 已安装它。'],
  ['The crash section could not be collected: adb did not answer.', '无法采集 crash 部分：adb 没有响应。'],
  ['localPath: /a b is there already, and is not a file.', 'localPath：/a b 已存在，且不是文件。'],
  ['package: is required; unknown key "x".', 'package：必填；未知的键 "x"。'],
  [
    'Android did not start it: Error type 3 $& {1}. Odd... words.',
    'Android 未能启动它：Error type 3 $& {1}. Odd... words。',
  ],
  ['Cannot write /w/1. Builds/a.txt. Try again.', '无法写入 /w/1. Builds/a.txt。请重试。'],
  ['Run: droiddeck --data-dir "C:\\J. Smith" frida setup', '请运行：droiddeck --data-dir "C:\\J. Smith" frida setup'],
  ['/w/1. Builds/a.txt was passed over.', '已跳过 /w/1. Builds/a.txt。'],
  ['There is no device a. /b is not a file.\nTry again.', '没有设备 a。/b 不是文件。\n请重试。'],
])('the message "%s" is translated around what it quotes', (english, chinese) => {
  expect(phrasebook.message(english)).toBe(chinese)
})

test('a command that reads like one of our sentences is shown letter for letter', () => {
  const command = 'rm -r /sdcard/a. Nothing ran. /b is not on the device'
  expect([phrasebook.operation(`Run: ${command}`), phrasebook.value('Command', 'not installed')]).toEqual([
    `运行：${command}`,
    'not installed',
  ])
  expect(phrasebook.value('From', 'not installed')).toBe('未安装')
})

test('a summary that can be read in two ways stays English', () => {
  expect(phrasebook.operation('Push /a to /b')).toBe('将 /a 推送到 /b')
  expect(phrasebook.operation('Push /a to /b to /c')).toBe('Push /a to /b to /c')
  expect(phrasebook.operation('Pull /a to /w/copy to the browser')).toBe('Pull /a to /w/copy to the browser')
})

test('a sentence too long to search stays English, and the next is translated', () => {
  const long = `x${' could not be read'.repeat(4000)}.`
  expect(phrasebook.message(`${long} Try again.`)).toBe(`${long} 请重试。`)
})

test('a long command is translated, and a long text with several values is not searched', () => {
  const long = 'x to '.repeat(5000)
  expect([phrasebook.operation(`Run: ${long}`), phrasebook.operation(`Push ${long}/b`)]).toEqual([
    `运行：${long}`,
    `Push ${long}/b`,
  ])
})
