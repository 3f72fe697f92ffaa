import type { DeviceSummary, ServerSummary } from '@droiddeck/core'
import { useSubscription } from '@trpc/tanstack-react-query'
import { useEffect, useState } from 'react'
import { trpc } from '../../backend/client.ts'
import { deviceRouteParam, navigate, type RouteParams, routeParam, useRouteParam } from '../../routing/route.ts'

export interface Devices {
  all: readonly DeviceSummary[]
  servers: readonly ServerSummary[]
  selected: DeviceSummary | null
}

/** Another device may have taken over the serial of one that is disconnected. */
const nameInUrl = ({ serial, id, state }: DeviceSummary): string => (state === 'disconnected' ? id : serial)

/** What was cleared from view and which terminal was shown, for each device that the user has left. */
const left = new Map<string | null, RouteParams>()

export function selectDevice(device: DeviceSummary | string): void {
  left.set(routeParam('device'), { after: deviceRouteParam('after'), terminal: routeParam('terminal') })
  const name = typeof device === 'string' ? device : nameInUrl(device)
  navigate(
    { device: name, file: null, issue: null, crash: null, after: null, terminal: null, ...left.get(name) },
    'push',
  )
}

function findNamed(all: readonly DeviceSummary[], name: string | null): DeviceSummary | undefined {
  const named = all.filter(({ serial, otherSerials, id }) => [serial, id, ...otherSerials].includes(name ?? ''))
  return named.find(({ state }) => state !== 'disconnected') ?? named.at(-1)
}

/** The devices, live. The URL names the selected one, and nothing but the user changes that. */
export function useDevices(): Devices {
  const { data } = useSubscription(trpc.devices.watch.subscriptionOptions())
  const wanted = useRouteParam('device')
  const { devices: all = [], servers = [] } = data ?? {}

  const real = all.filter(({ simulated, state }) => !simulated && state !== 'disconnected')
  const demo = all.find(({ simulated }) => simulated)
  const preferred = data?.demo
    ? demo
    : data?.defaultSerial
      ? findNamed(real, data.defaultSerial)
      : real.find(({ state }) => state === 'device')
  const first = wanted === null ? (preferred ?? (data?.settled ? (real[0] ?? demo) : undefined)) : undefined
  // A serial changes when a second server lists it too, or when the device moves to another port.
  const [last, setLast] = useState<{ wanted: string | null; id: string } | null>(null)
  const selected =
    first ?? findNamed(all, wanted) ?? all.find(({ id }) => last?.wanted === wanted && id === last.id) ?? null
  if (selected && (last?.id !== selected.id || last.wanted !== wanted)) setLast({ wanted, id: selected.id })

  const newName = selected && !findNamed(all, wanted) ? nameInUrl(selected) : null
  useEffect(() => {
    if (newName) navigate({ device: newName })
  }, [newName])

  return { all, servers, selected }
}
