import type { Message } from '@droiddeck/messages'
import type { ErrorCode } from '../../error-codes.ts'
import { DroidDeckError } from '../error.ts'
import type { Approval } from '../ledger/operation.ts'

/** A call that was not let through. */
export class Refusal extends DroidDeckError {
  readonly approval: Approval

  constructor(approval: Approval, code: ErrorCode, wording: Message) {
    super(code, wording)
    this.approval = approval
  }
}
