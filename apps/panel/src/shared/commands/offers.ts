// Commands about something that is on the page, such as a grant. The palette lists each for as long as that shows.
import type { LucideIcon } from 'lucide-react'
import { useEffect } from 'react'
import { createStore } from '../../ui/state/store.ts'
import { useStableCallback } from '../../ui/state/use-stable-callback.ts'

interface Offer {
  /** The id is English and is searched too, so that English words find the command in any language. */
  id: string
  label: string
  icon: LucideIcon
  run(): void
}

const offers = createStore<readonly Offer[]>([])

export const useOffers = offers.use

export function useOffer({ id, label, icon, run: latest }: Offer, isOffered = true): void {
  const run = useStableCallback<void>(latest)
  useEffect(() => {
    if (!isOffered) return
    const offer = { id, label, icon, run }
    offers.set([...offers.get(), offer])
    return () => offers.set(offers.get().filter((other) => other !== offer))
  }, [id, label, icon, run, isOffered])
}
