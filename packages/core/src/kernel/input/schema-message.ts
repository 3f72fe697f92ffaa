// zod types an issue's message as a string, and passes on whatever it is given. issues.ts reads these back.
import type { Message } from '@droiddeck/messages'
import type { z } from 'zod'

/** A check's own message, as in `z.string().regex(NAME, refusedWith(messages.notAName()))`. */
export function refusedWith(wording: Message): { error: () => { message: string } } {
  return { error: () => ({ message: wording as unknown as string }) }
}

/** For `superRefine` and `transform`. */
export function addIssue(context: z.RefinementCtx, wording: Message, field?: string): void {
  context.addIssue({ code: 'custom', path: field ? [field] : [], message: wording as unknown as string })
}
