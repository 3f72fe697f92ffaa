import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { connect, createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { text } from 'node:stream/consumers'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import {
  findServer,
  hasOtherServer,
  releaseThrough,
  serveLocalSocket,
  siblingSockets,
  socketPath,
} from './local-socket.ts'

const LONG = `/Users/${'名'.repeat(20)}/Library/Application Support/droiddeck`

describe.skipIf(process.platform === 'win32')('on macOS', () => {
  const on = (dataDir, version = '1') => socketPath(version, { dataDir }, 'serve', 'darwin')

  test("a socket's path fits sockaddr_un, however long the data folder's is", () => {
    expect(on('/Users/me/Library/Application Support/droiddeck')).toMatch(/Support\/droiddeck\/run\/\w+\.sock$/)
    expect(on(LONG)).toMatch(/^\/tmp\/droiddeck-/)
    expect(Buffer.byteLength(on(LONG))).toBeLessThan(104)
  })

  test("only this data folder's servers are looked for among all that is listed", () => {
    const listed = ['other', basename(on(LONG, '2')), basename(on(`${LONG}2`))]
    expect(siblingSockets(on(LONG), listed)).toEqual([on(LONG, '2')])
  })
})

describe('on Windows', () => {
  /** On other systems a pipe's name is that of a socket in the working folder. */
  function dataFolder() {
    const before = process.cwd()
    const dataDir = mkdtempSync(join(tmpdir(), 'droiddeck-'))
    process.chdir(dataDir)
    onTestFinished(() => {
      process.chdir(before)
      rmSync(dataDir, { recursive: true })
    })
    return (version = '1') => socketPath(version, { dataDir }, 'serve', 'win32')
  }

  async function serve(path) {
    const release = vi.fn()
    const stop = await serveLocalSocket(path, { release })
    onTestFinished(stop)
    const record = readFileSync(path, 'utf8')
    return { release, stop, record, pipe: `\\\\.\\pipe\\droiddeck-${record.split(' ')[0]}` }
  }

  test('a client finds the server by the data folder, until that stops, and the next has another name', async () => {
    const pathOf = dataFolder()
    const first = await serve(pathOf())
    await releaseThrough(await findServer(pathOf()), 'agent', 'gone')
    expect(first.release.mock.calls).toEqual([['agent', 'gone']])
    expect([await findServer(pathOf('2')), await hasOtherServer(pathOf('2'))]).toEqual([null, true])
    await first.stop()
    expect([existsSync(pathOf()), await hasOtherServer(pathOf('2'))]).toEqual([false, false])
    expect((await serve(pathOf())).pipe).not.toBe(first.pipe)
  })

  test("whoever takes a killed server's name is not taken for it, and does not keep the next from starting", async () => {
    const path = dataFolder()()
    const { stop, record, pipe } = await serve(path)
    await stop()
    writeFileSync(path, record)
    expect(await findServer(path)).toBeNull()
    const echo = createServer((socket) => socket.pipe(socket)).listen(pipe)
    onTestFinished(() => void echo.close())
    expect(await findServer(path)).toBeNull()
    const next = await serve(path)
    await releaseThrough(await findServer(path), 'agent', 'gone')
    expect(next.release).toHaveBeenCalledOnce()
  })

  test("a client that knows only the pipe's name is told nothing, and its call does not run", async () => {
    const { pipe, release } = await serve(dataFolder()())
    for (const said of ['{"release":"agent","why":"gone"}\n', '0'.repeat(32)])
      expect(await text(connect(pipe).end(said))).toBe('')
    expect(release).not.toHaveBeenCalled()
  })
})
