import type { Outputs } from '../../backend/client.ts'

type Streamed<Output> = Output extends AsyncIterable<infer Value> ? Value : Output

export type Session = Streamed<Outputs['frida']['sessions']>[number]
export type Script = Session['scripts'][number]
export type Setup = Outputs['frida']['listDevices']
