// How a feature says what it is built from, and how the features are built.
import type { Message } from '@droiddeck/messages'
import type { KernelServices } from './calls/context.ts'

export interface Feature<Name extends string = string, Service = unknown, Needs = readonly AnyFeature[]> {
  /** Also the key of its service. */
  name: Name
  needs: Needs
  /** The tables on which it alone runs SQL. */
  tables?: readonly string[]
  /** Starts no work that only some hosts want. */
  create?(services: KernelServices & ByName<Needs>): Service
  /** Ends what the service holds for an agent that is gone. */
  release?(service: Service, callerId: string, why: Message): Promise<void>
  /** Called once all that depend on it have closed. */
  close?(service: Service): Promise<void> | void
}

export interface AnyFeature extends Feature<string, unknown, readonly AnyFeature[]> {}

type ServiceOf<Of extends AnyFeature> = ReturnType<NonNullable<Of['create']>>

/** The services of a list of features. */
export type ByName<Features> = Features extends readonly AnyFeature[]
  ? { [One in Features[number] as One['name']]: ServiceOf<One> }
  : never

/** What a feature's procedures see beside the kernel's services. */
export type ServicesOf<Of extends AnyFeature> = ByName<[...Of['needs'], Of]>

export function defineFeature<
  const Name extends string,
  const Needs extends readonly AnyFeature[],
  Service = undefined,
>(feature: Feature<Name, Service, Needs>): Feature<Name, Service, Needs> {
  return feature
}

/** The features of one process, each built after those that it needs. */
export class BuiltFeatures {
  readonly #kernel: KernelServices
  /** In the order of building. `visible` has the feature's own service, its needs' and the kernel's. */
  readonly #built = new Map<AnyFeature, { service: unknown; visible: KernelServices }>()

  constructor(kernel: KernelServices, features: readonly AnyFeature[]) {
    this.#kernel = kernel
    for (const feature of features) this.#build(feature)
  }

  /** Every service, for a host. */
  byName(): Record<string, unknown> {
    return Object.fromEntries([...this.#built].map(([{ name }, { service }]) => [name, service]))
  }

  visibleTo<Of extends AnyFeature>(feature: Of): KernelServices & ServicesOf<Of> {
    const built = this.#built.get(feature)
    if (!built) throw new Error(`The feature ${feature.name} is not in the stack.`)
    return built.visible as KernelServices & ServicesOf<Of>
  }

  async release(callerId: string, why: Message): Promise<void> {
    for (const [feature, { service }] of this.#fromTheTop()) await feature.release?.(service, callerId, why)
  }

  async close(): Promise<void> {
    for (const [feature, { service }] of this.#fromTheTop()) await feature.close?.(service)
  }

  #fromTheTop(): [AnyFeature, { service: unknown }][] {
    return [...this.#built].reverse()
  }

  #build(feature: AnyFeature): unknown {
    const known = this.#built.get(feature)
    if (known) return known.service
    const needed = Object.fromEntries(feature.needs.map((need) => [need.name, this.#build(need)]))
    const given = { ...this.#kernel, ...needed }
    const service = feature.create?.(given)
    this.#built.set(feature, { service, visible: { ...given, [feature.name]: service } })
    return service
  }
}
