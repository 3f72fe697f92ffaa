import type { DeviceSummary, ListedLog, ServerSummary } from '@droiddeck/core'
import { useQuery } from '@tanstack/react-query'
import { useSubscription } from '@trpc/tanstack-react-query'
import { useEffect, useState } from 'react'
import { trpc } from '../../backend/client.ts'
import { deviceRouteParam, navigate, type RouteParams, routeParam, useRouteParam } from '../../routing/route.ts'
import { ALL_DEVICES, goneSource, type Source } from '../../shared/source.ts'
import { useOnChange } from '../../ui/state/use-on-change.ts'

export interface Devices {
  all: readonly DeviceSummary[]
  servers: readonly ServerSummary[]
  selected: DeviceSummary | null
  /** Those that are known only by their stored logs, the one seen last first. */
  gone: readonly ListedLog[]
  /** What is selected in place of a device: one that is gone, or all. */
  standIn: Source | null
  canMerge: boolean
  /** A device that is not among these is not there. */
  isKnown: boolean
}

/** Another process may capture a device that this one does not see, or purge a log. */
const LOGS_POLL_MS = 15_000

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
  const listing = useQuery(trpc.logs.list.queryOptions(undefined, { refetchInterval: LOGS_POLL_MS }))
  useOnChange(data, () => void listing.refetch())
  const logs = listing.data ?? []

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
  const withId = (id: string | null | undefined): DeviceSummary | undefined => all.find((device) => device.id === id)
  const selected =
    first ??
    findNamed(all, wanted) ??
    withId(logs.find(({ id }) => id === wanted)?.deviceId) ??
    withId(last?.wanted === wanted ? last.id : null) ??
    null
  if (selected && (last?.id !== selected.id || last.wanted !== wanted)) setLast({ wanted, id: selected.id })

  // A log's id outlives a restart, which a device's does not.
  const logId = logs.find(({ deviceId }) => deviceId === selected?.id)?.id
  const isNamed = wanted === logId || (findNamed(all, wanted) && !(logId && wanted === selected?.id))
  const bestName = selected && ((selected.state === 'disconnected' && logId) || nameInUrl(selected))
  // A USB device's id is its serial. Navigating to the name that it has already would drop the URL's line.
  const newName = isNamed || bestName === wanted ? null : bestName
  useEffect(() => {
    if (newName) navigate({ device: newName })
  }, [newName])

  const gone = logs.filter(({ deviceId, simulated }) => !simulated && !withId(deviceId))
  // A serial's stored log is opened only once adb has had its turn to list the device itself.
  const namedGone = gone.find(({ id, serial }) => id === wanted || (data?.settled && serial === wanted))
  const standIn = wanted === ALL_DEVICES.id ? ALL_DEVICES : !selected && namedGone ? goneSource(namedGone) : null
  const canMerge = standIn === ALL_DEVICES || gone.length + all.filter(({ simulated }) => !simulated).length > 1
  return { all, servers, selected, gone, standIn, canMerge, isKnown: servers.length > 0 && !listing.isPending }
}
