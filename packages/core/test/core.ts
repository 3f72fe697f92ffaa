import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { SimulatedDevice, Simulator } from '@droiddeck/simulator'
import { onTestFinished } from 'vitest'
import { resolveConfig, Services, tools } from '../src/index.ts'

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'droiddeck-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  return folder
}

/** A transport to a device that logs nothing by itself. */
export function phone(serial, properties = {}, state = 'device') {
  return {
    serial,
    state,
    device: new SimulatedDevice({
      scripted: false,
      properties: { 'ro.serialno': serial, 'persist.sys.timezone': 'UTC', ...properties },
    }),
  }
}

export async function adbServer(transports) {
  const server = await Simulator.start(transports)
  onTestFinished(() => server.close())
  return server
}

/** Core, with a simulator in the place of the local adb server. */
export async function startCore(transports, settings = {}) {
  const [server, demo] = [await adbServer(transports), await adbServer()]
  const env = { ADB_SERVER_SOCKET: `tcp:127.0.0.1:${server.address.port}` }
  const dataDir = temporaryFolder()
  const config = resolveConfig({ dataDir, adbPath: join(dataDir, 'no-adb'), ...settings }, env)
  const services = new Services({ config, env, demoServer: demo.address, staysRunning: true })
  onTestFinished(() => services.close())
  const context = { services, caller: { defaultSerial: config.defaultSerial } }
  const call = (name, input = {}, form = 'json') =>
    tools.call({ name, input, form }, context, new AbortController().signal)
  return { server, services, context, call }
}
