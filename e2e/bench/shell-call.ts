import { once } from 'node:events'
import { Agent, type IncomingMessage, request } from 'node:http'
import { json } from 'node:stream/consumers'
import { DroidDeck } from '../support/droiddeck.ts'
import { RIG_ADB_PORT, RigDevice } from '../support/rig-device.ts'
import { runAdb } from './baseline.ts'
import { expectEqual, type Figure, median, ratioFigure, timed } from './report.ts'

const RUNS = 500

export async function* shellCall(): AsyncGenerator<Figure> {
  await using device = await RigDevice.start()
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT })
  const url = new URL((await deck.serve()).url)
  const headers = { authorization: `Bearer ${url.hash.replace('#token=', '')}`, 'content-type': 'application/json' }
  const agent = new Agent({ keepAlive: true })
  const call = async (): Promise<void> => {
    const outgoing = request(new URL('/trpc/shell.run', url), { method: 'POST', headers, agent })
    const [response] = (await once(outgoing.end(JSON.stringify({ command: 'echo hi' })), 'response')) as [
      IncomingMessage,
    ]
    expectEqual(
      'stdout',
      ((await json(response)) as { result: { data: { stdout: string } } }).result.data.stdout,
      'hi\n',
    )
  }

  const ours: number[] = []
  const theirs: number[] = []
  for (let run = 0; run < RUNS; run++) {
    ours.push(await timed(call))
    theirs.push(await timed(() => runAdb('-s', device.serial, 'shell', 'echo hi')))
  }
  agent.destroy()
  yield ratioFigure(
    '`adb_shell` running `echo hi`, over HTTP',
    median(ours),
    'spawning `adb shell`',
    median(theirs),
    0.5,
  )
}
