import { expect, onTestFinished, test } from 'vitest'
import { Terminal } from './terminal.ts'
import { TerminalScreen } from './terminal-screen.ts'

/** A terminal whose device prints what the test says. `print` gives a promise while the device is to be held back. */
async function openTerminal() {
  let consume: (stream: string, data: Buffer) => Promise<void> | undefined
  const closed = Promise.withResolvers()
  const shell = {
    drain(consumer) {
      consume = consumer
      return closed.promise
    },
    write: async () => undefined,
    close: () => closed.resolve(0),
  }
  const screen = await TerminalScreen.open(24, 80)
  const terminal = new Terminal({ transports: [] }, 1, shell, screen, () => undefined)
  onTestFinished(() => terminal.close())
  return { terminal, screen, print: (text) => consume('stdout', Buffer.from(text)) }
}

const FLOOD = 'y\r\n'.repeat(300_000)

test('a flood holds the device back until it has been taken for drawing', async () => {
  const { print, screen } = await openTerminal()
  expect(print('$ ')).toBeUndefined()
  const hold = print(FLOOD)
  expect(hold).toBeInstanceOf(Promise)
  await hold
  await expect.poll(() => screen.offset).toBe(2 + FLOOD.length)
})

test('after Ctrl-C a flood is read at once, and only what the scrollback can hold is drawn', async () => {
  const { terminal, print, screen } = await openTerminal()
  await terminal.write(Buffer.from('\x03'))
  expect(print(`${FLOOD}^C$ `)).toBeUndefined()
  await expect.poll(() => screen.since(null).data).toContain('^C$')
  expect(screen.offset).toBeLessThan(FLOOD.length / 10)
  expect(screen.since(null).data.match(/y/g).length).toBeGreaterThan(5000)
})
