import type { Message } from '@droiddeck/messages'
import { Artifacts } from './kernel/artifacts/artifacts.ts'
import type { HostOptions, KernelServices } from './kernel/calls/context.ts'
import { RunningCalls } from './kernel/calls/running-calls.ts'
import type { HostContext } from './kernel/calls/trpc.ts'
import { BuiltFeatures, type ByName } from './kernel/feature.ts'
import { Jobs } from './kernel/jobs/jobs.ts'
import { Ledger } from './kernel/ledger/ledger.ts'
import { Approvals } from './kernel/policy/approvals.ts'
import { Presence } from './kernel/store/presence.ts'
import { Store } from './kernel/store/store.ts'
import * as stack from './stack.ts'

type StackFeature = (typeof stack)[Extract<keyof typeof stack, `${string}Feature`>]

const FEATURES = Object.entries(stack).flatMap(([key, value]) =>
  key.endsWith('Feature') ? (value as StackFeature) : [],
)

/** Core as a host holds it. A procedure sees only its feature's part. */
export interface Services extends KernelServices, ByName<StackFeature[]> {
  features: BuiltFeatures
  /** Lets go of all that an agent has: its grants, calls, jobs and sessions. `why` is what they end with. */
  release(callerId: string, why: Message): Promise<void>
  close(): Promise<void>
}

export interface Context extends HostContext {
  services: Services
}

function startKernel(options: HostOptions): KernelServices {
  const { dataDir } = options.config
  const store = new Store(dataDir)
  const presence = new Presence(dataDir)
  const ledger = new Ledger(dataDir, store, presence)
  return {
    ...options,
    store,
    presence,
    ledger,
    approvals: new Approvals(),
    calls: new RunningCalls(presence),
    jobs: new Jobs(options.staysRunning),
    artifacts: new Artifacts(options.config, presence),
  }
}

/** Builds every feature, and starts tracking devices. Other background work is the host's to start: see background.ts. */
export function startServices(options: HostOptions): Services {
  const kernel = startKernel(options)
  const features = new BuiltFeatures(kernel, FEATURES)
  const lifecycle: Pick<Services, 'release' | 'close'> = {
    async release(callerId, why) {
      kernel.approvals.revokeAll(callerId)
      await kernel.calls.release(callerId, why)
      await kernel.jobs.release(callerId, why)
      await features.release(callerId, why)
    },
    async close() {
      await kernel.calls.close()
      await kernel.jobs.close()
      await features.close()
      await kernel.ledger.close()
      kernel.store.close()
      kernel.presence.close()
    },
  }
  return { ...kernel, ...features.byName(), ...lifecycle, features } as Services
}
