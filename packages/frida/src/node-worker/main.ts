// The worker that runs Frida's Node binding. When its input ends, it releases everything and exits.
import { readFileSync } from 'node:fs'
import { createRequire, findPackageJSON } from 'node:module'
import { createInterface } from 'node:readline'
import { pathToFileURL } from 'node:url'
import type * as Frida from 'frida'
import type { Operation, Operations, Request, WorkerOptions } from '../protocol.ts'
import { Devices, listApplications, listProcesses, nameOf } from './devices.ts'
import { isTooDeep, MAX_DEPTH, Outbox, WorkerFailure } from './outbox.ts'
import { inTime, Sessions } from './sessions.ts'

type Handlers = {
  [Op in Operation]: (args: Operations[Op][0], cancellable: Frida.Cancellable) => Promise<Operations[Op][1]>
}

const options: WorkerOptions = JSON.parse(process.argv[2] ?? '')
const outbox = new Outbox(options)

async function importFrida(): Promise<{ frida: typeof Frida; version: string }> {
  const entry = pathToFileURL(createRequire(import.meta.url).resolve(options.modulePath ?? 'frida')).href
  const { version } = JSON.parse(readFileSync(findPackageJSON(entry) ?? '', 'utf8'))
  if (Number.parseInt(version, 10) < 17) throw new Error(`It is ${version}. Before 17, use backend: python.`)
  return { frida: await import(entry), version }
}

function handlersFor(devices: Devices, sessions: Sessions): Handlers {
  return {
    ping: async () => null,
    probe: ({ device: spec }, cancellable) =>
      devices.using(spec, cancellable, async (device) => {
        const { access, os } = await device.querySystemParameters(cancellable)
        return {
          id: device.id,
          access: access ?? null,
          os: os ? [os.name, os.version].filter(Boolean).join(' ') : null,
        }
      }),
    processes: ({ device: spec }, cancellable) =>
      devices.using(spec, cancellable, (device) => listProcesses(device, cancellable)),
    applications: ({ device: spec, identifiers }, cancellable) =>
      devices.using(spec, cancellable, (device) => listApplications(device, identifiers, cancellable)),
    attach: ({ device, session, pid }, cancellable) =>
      sessions.open(session, pid, (work) => devices.using(device, cancellable, work)).then(() => null),
    spawn({ device, session, program, argv }, cancellable) {
      return sessions.open(session, { program, options: argv ? { argv } : {} }, (work) =>
        devices.using(device, cancellable, work),
      )
    },
    resume: ({ session }) => sessions.resume(session),
    kill: ({ session }, cancellable) => sessions.kill(session, cancellable),
    killOrphan: ({ device: spec, pid, name }, cancellable) =>
      devices.using(spec, cancellable, async (device) => {
        if ((await nameOf(device, pid)) === name) await device.kill(pid, cancellable)
        return null
      }),
    load: ({ session, script, source }, cancellable) => sessions.load(session, script, source, cancellable),
    async call({ script, name, args }, cancellable) {
      const result = await sessions.call(script, name, args, cancellable)
      if (isTooDeep(result)) throw new WorkerFailure('too-deep', String(MAX_DEPTH))
      const bytes = Buffer.byteLength(JSON.stringify(result))
      if (bytes > options.maxResultBytes) throw new WorkerFailure('too-large', String(bytes))
      return result
    },
    closeScript: ({ script }) => sessions.closeScript(script),
    closeSession: ({ session }) => sessions.closeSession(session),
  }
}

async function serve(frida: typeof Frida): Promise<void> {
  const sessions = new Sessions(outbox)
  const devices = new Devices(frida, (device) => sessions.hasAnyOn(device))
  const handlers = handlersFor(devices, sessions)
  const running = new Map<number, Frida.Cancellable>()
  const answer = async (id: number, op: Operation, args: object): Promise<void> => {
    const cancellable = new frida.Cancellable()
    running.set(id, cancellable)
    try {
      outbox.send({ id, result: await handlers[op](args as never, cancellable) })
    } catch (cause) {
      outbox.send({
        id,
        error: {
          kind: cause instanceof WorkerFailure ? cause.kind : 'frida',
          message: String(Object(cause).message ?? cause),
        },
      })
    }
    running.delete(id)
  }
  const input = createInterface({ input: process.stdin })
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => input.close())
  try {
    for await (const line of input) {
      const request: Request = JSON.parse(line)
      if ('cancel' in request) running.get(request.cancel)?.cancel()
      else void answer(request.id, request.op, request.args)
    }
  } finally {
    for (const cancellable of running.values()) cancellable.cancel()
    await sessions.closeAll()
    await inTime(() => devices.close())
  }
}

// With the host dead, nothing can be written, and the cleaning up has to go on.
process.stdout.on('error', () => undefined)
process.stderr.on('error', () => undefined)
const imported = await importFrida().catch(({ message }: Error) => outbox.send({ notice: 'unavailable', message }))
if (imported) {
  outbox.send({ notice: 'ready', version: imported.version })
  // A handler on one of Frida's signals would keep Node alive.
  await serve(imported.frida).finally(() => process.exit())
}
