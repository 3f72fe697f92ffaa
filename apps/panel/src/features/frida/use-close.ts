import { type UseMutationResult, useMutation } from '@tanstack/react-query'
import { t } from 'i18next'
import { client } from '../../backend/client.ts'
import { showFailure } from '../../shared/failures/failure-notice.tsx'

/** For a session or a script. */
export function useClose(id: string): UseMutationResult<boolean, unknown, void> {
  return useMutation({
    mutationFn: () => client.frida.closeAny.mutate({ id }),
    onError: showFailure,
    onSuccess(isConfirmed) {
      if (!isConfirmed) showFailure(new Error(t('frida.unconfirmed')))
    },
  })
}
