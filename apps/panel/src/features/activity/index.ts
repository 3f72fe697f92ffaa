export { AgentStrip } from './agent-strip.tsx'
export { Approvals } from './approvals.tsx'
export { WorkStrip } from './work-strip.tsx'
