import type { DeviceSummary } from '@droiddeck/core'
import { type UseQueryResult, useQuery } from '@tanstack/react-query'
import { client, type Inputs, type Outputs, queryClient, trpc } from '../../backend/client.ts'
import { failureOf } from '../../backend/failure.ts'
import { useOnChange } from '../../ui/state/use-on-change.ts'

/** Processes start and end without any operation that the ledger would tell of. */
const PROCESSES_MS = 4000

type Request = Omit<Inputs['launches']['app'], 'serial'>
export type AppResult<Operation> = Outputs['launches']['app'] & { operation: Operation }

export async function callApp<Operation extends Request['operation']>(
  { serial }: DeviceSummary,
  request: Request & { operation: Operation },
  signal?: AbortSignal,
): Promise<AppResult<Operation>> {
  const result: Outputs['launches']['app'] = await client.launches.app.mutate({ ...request, serial }, { signal })
  // The tool's result is a union, which its `operation` decides.
  return result as AppResult<Operation>
}

export function useAppQuery<Operation extends 'list' | 'info' | 'processes'>(
  device: DeviceSummary,
  request: Request & { operation: Operation },
): UseQueryResult<AppResult<Operation>> {
  return useQuery({
    queryKey: ['apps', device.id, device.state, request],
    queryFn: ({ signal }) => callApp(device, request, signal),
    refetchInterval: ({ state }) => request.operation !== 'list' && state.status === 'success' && PROCESSES_MS,
  })
}

/** An install or an uninstall by another program shows in the app's facts, which are read more often than its builds. */
export function useBuilds(device: DeviceSummary, name: string): UseQueryResult<Outputs['builds']['history'], unknown> {
  const history = useQuery(trpc.builds.history.queryOptions({ device: device.id, package: name }))
  const { data, error } = useAppQuery(device, { operation: 'info', package: name })
  const installation = error
    ? failureOf(error).code
    : data && `${data.versionCode} ${data.lastUpdateTime} ${data.codePath}`
  useOnChange(installation, () => void history.refetch({ cancelRefetch: false }))
  return history
}

export async function refreshApps(): Promise<void> {
  const keys = [['apps'], trpc.builds.history.pathKey()]
  await Promise.all(keys.map((queryKey) => queryClient.invalidateQueries({ queryKey })))
}
