/** Thrown by a program that has said all that it has to say, to end with this code. */
export class Exit extends Error {
  readonly code: number

  constructor(code: number) {
    super(`exit ${code}`)
    this.code = code
  }
}
