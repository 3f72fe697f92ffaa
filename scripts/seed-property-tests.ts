import * as fc from 'fast-check'

// Fixed, so that a run can be repeated. SEED explores other cases.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1) })
