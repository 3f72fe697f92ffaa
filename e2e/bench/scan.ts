import { DroidDeck } from '../support/droiddeck.ts'
import { inRig, RIG_ADB_PORT, RigDevice } from '../support/rig-device.ts'
import { knockWithPerl } from './baseline.ts'
import { expectEqual, type Figure, median, ms, timed } from './report.ts'

const FIRST = 30_000
const LAST = 50_000
const RUNS = 5

/** adbd moves to the end of the range each time, so all of it is scanned. */
export async function* scan(): AsyncGenerator<Figure> {
  await using device = await RigDevice.start()
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT, settings: { loopback: { enabled: true } } })
  const { api } = await deck.serve()
  const ours: number[] = []
  const theirs: number[] = []
  for (let run = 0; run < RUNS; run++) {
    await device.moveTo(LAST - run)
    const reconnect = async (): Promise<void> => {
      const { serial, via } = await api.devices.reconnect.mutate({})
      expectEqual('what was found', `${serial} by ${via}`, `${device.serial} by scan`)
    }
    ours.push(await timed(reconnect))
    theirs.push(await timed(() => knockWithPerl(FIRST, LAST)))
  }
  await inRig('adb', ['disconnect'])
  yield {
    measure: '`adb_reconnect`, scanning 20,000 ports',
    ours: ms(median(ours)),
    baseline: `a bare \`connect\` loop in Perl: ${ms(median(theirs))}`,
    target: { text: '3 s', isMet: median(ours) < 3000 },
  }
}
