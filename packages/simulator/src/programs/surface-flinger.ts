// `dumpsys SurfaceFlinger --list` and `--latency` (SurfaceFlinger.cpp, FrameTracker.cpp). SurfaceView.java names the layers.
import { API, isBefore, LAYER_FRAMES_KEPT } from '@droiddeck/android'
import type { SimulatedDevice } from '../device/device.ts'
import type { DemoProcess } from '../device/script.ts'
import { syncSignalHz } from './display.ts'
import { lines, type Program } from './program.ts'

const DUMP_MS = 25
/** Nothing is shown at the very moment of the boot, whose time of 0 marks an unused slot. */
const FIRST_FRAME_MS = 100

interface Layer {
  name: string
  /** On this computer's clock. */
  presentedAt: readonly number[]
}

function layersOfProcess({ sdk, vitals }: SimulatedDevice, process: DemoProcess): Layer[] {
  const { load, presentedAt, startedAt } = vitals.usageOf(process)
  if (load.isCached || process.name.includes(':') || !process.name.includes('.')) return []
  const title = `${process.name}/${process.name}.MainActivity`
  const window = { name: title, presentedAt: load.surface?.kind === 'window' ? presentedAt : [startedAt] }
  if (load.surface?.kind !== 'view') return [window]
  if (isBefore(API.android12, sdk)) {
    const view = { name: `SurfaceView - ${title}`, presentedAt }
    return [{ name: `Background for -${view.name}`, presentedAt: [] }, view, window]
  }
  const container = { name: `SurfaceView[${title}]`, presentedAt: [] }
  const background = { name: `Background for ${container.name}`, presentedAt: [] }
  return [background, container, { name: `${container.name}(BLAST)`, presentedAt }, window]
}

function layersOf(device: SimulatedDevice): Layer[] {
  const numbered = (layers: Layer[], firstId: number): Layer[] =>
    layers.map((layer, index) => {
      // Android 8 to 12 count layers of one name, and later ones give each an id.
      const number = isBefore(API.android13, device.sdk) ? 0 : firstId + index
      return isBefore(API.android8, device.sdk) ? layer : { ...layer, name: `${layer.name}#${number}` }
    })
  return [
    ...numbered([{ name: 'StatusBar', presentedAt: [device.vitals.bootedAt] }], 1),
    ...device.processes.flatMap((process) => numbered(layersOfProcess(device, process), 10 * process.pid)),
  ]
}

/** A slot that has had no frame is all zeros. */
function frameTable({ presentedAt }: Layer, bootedAt: number): string[] {
  const times = presentedAt.map((time) => Math.round((time - bootedAt + FIRST_FRAME_MS) * 1e6))
  const unused = new Array<string>(LAYER_FRAMES_KEPT - times.length).fill('0\t0\t0')
  return [...unused, ...times.map((time) => `${time - 8e6}\t${time}\t${time - 6e6}`), '']
}

export const surfaceFlinger: Program = async ([option, wanted], { device, signal }) => {
  await device.spend(DUMP_MS, signal)
  const layers = layersOf(device)
  if (option === '--list') {
    const isWrapped = !isBefore(API.android15, device.sdk)
    return lines(layers.map(({ name }) => (isWrapped ? `RequestedLayerState{${name} parentId=1}` : name)))
  }
  const tables = layers.filter(({ name }) => name === wanted).map((layer) => frameTable(layer, device.vitals.bootedAt))
  return lines([String(Math.floor(1e9 / syncSignalHz(device))), ...tables.flat()])
}
