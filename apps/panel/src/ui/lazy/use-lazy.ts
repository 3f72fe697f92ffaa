import { useQuery } from '@tanstack/react-query'

/** Code that is fetched when it is first wanted. React's `lazy` keeps its fallback for 300 ms however soon that has come. */
export function useLazy<Module>(id: string, load: () => Promise<Module>): Module | undefined {
  return useQuery({ queryKey: ['code', id], queryFn: load, staleTime: 'static', gcTime: Infinity, throwOnError: true })
    .data
}
