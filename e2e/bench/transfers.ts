import { createHash, randomBytes } from 'node:crypto'
import { appendFileSync, createReadStream, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { makeApk } from '@droiddeck/simulator'
import { DroidDeck } from '../support/droiddeck.ts'
import { RIG_ADB_PORT, RigDevice } from '../support/rig-device.ts'
import { runAdb } from './baseline.ts'
import { expectEqual, type Figure, median, ratioFigure, timed } from './report.ts'
import { peakMegabytes } from './usage.ts'

const MB = 1024 * 1024
const RUNS = 5
const SMALL_FILES = 2000

async function sha256(path: string): Promise<string> {
  const hash = createHash('sha256')
  await pipeline(createReadStream(path), hash)
  return hash.digest('hex')
}

/** Takes the two in turn. What a run has made is removed before the next. */
async function compare(
  made: string,
  ours: () => Promise<unknown>,
  theirs: () => Promise<unknown>,
): Promise<[number, number]> {
  const times: [number[], number[]] = [[], []]
  for (let run = 0; run < RUNS; run++) {
    for (const [index, work] of [theirs, ours].entries()) {
      rmSync(made, { recursive: true, force: true })
      times[index]?.push(await timed(work))
    }
  }
  return [median(times[1]), median(times[0])]
}

export async function* transfers(): AsyncGenerator<Figure> {
  await using device = await RigDevice.start()
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT })
  const { api, pid } = await deck.serve()
  // In memory, like the device's files, so that no disk is measured.
  const folder = device.path('/host')
  mkdirSync(join(folder, 'many'), { recursive: true })
  const adb = (...args: string[]): Promise<void> => runAdb('-s', device.serial, ...args)

  const roundTrip = async (name: string): Promise<[[number, number], [number, number]]> => {
    const source = join(folder, name)
    const devicePath = `/sdcard/${name}`
    const back = join(folder, `${name}.back`)
    const run = (operation: 'push' | 'pull', localPath: string) => () =>
      api.files.run.mutate({ operation, devicePath, localPath })
    const push = await compare(device.path(devicePath), run('push', source), () =>
      adb('push', '-Z', source, devicePath),
    )
    const pull = await compare(back, run('pull', back), () => adb('pull', '-Z', devicePath, back))
    const file = name === 'many' ? `/${SMALL_FILES - 1}` : ''
    expectEqual(`${name} after its round trip`, await sha256(back + file), await sha256(source + file))
    return [push, pull]
  }
  const fill = (name: string, megabytes: number): void => {
    writeFileSync(join(folder, name), '')
    for (let done = 0; done < megabytes; done += 16) appendFileSync(join(folder, name), randomBytes(16 * MB))
  }

  for (const [name, megabytes] of Object.entries({ empty: 0, small: 64, large: 1024 })) fill(name, megabytes)
  await roundTrip('empty')
  await roundTrip('small')
  const before = peakMegabytes(pid)
  const [push, pull] = await roundTrip('large')
  const after = peakMegabytes(pid)
  yield ratioFigure('Push 1 GB', push[0], '`adb push -Z`', push[1], 2.5)
  yield ratioFigure('Pull 1 GB', pull[0], '`adb pull -Z`', pull[1], 2.5)
  yield {
    measure: 'Backend memory after them (peak RSS)',
    ours: `${after.toFixed(0)} MB`,
    baseline: `after the same with 64 MB: ${before.toFixed(0)} MB`,
    target: { text: '64 MB more', isMet: after - before <= 64 },
  }

  for (let index = 0; index < SMALL_FILES; index++) writeFileSync(join(folder, 'many', `${index}`), randomBytes(4096))
  const [pushMany, pullMany] = await roundTrip('many')
  yield ratioFigure('Push a folder of 2,000 files of 4 KB', pushMany[0], '`adb push -Z`', pushMany[1])
  yield ratioFigure('Pull it', pullMany[0], '`adb pull -Z`', pullMany[1])

  const apk = join(folder, 'app.apk')
  const content = Buffer.concat([Buffer.from('rig-app com.example.app 1;'), randomBytes(100 * MB)])
  writeFileSync(apk, await makeApk({ package: 'com.example.app', content }))
  const install = await compare(
    device.path('/data/app'),
    () => api.builds.install.mutate({ apk }),
    () => adb('install-multiple', apk),
  )
  yield ratioFigure('Install 100 MB, with its copy and hash', install[0], '`adb install-multiple`', install[1])
}
