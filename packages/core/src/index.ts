export { loadConfig, resolveConfig } from './config.ts'
export type { KnownBuild } from './features/builds/service.ts'
export { crashText } from './features/crashes/describe.ts'
export { crashAnalysisSkill } from './features/crashes/skill.ts'
export type { Device } from './features/devices/service.ts'
export type { DeviceSummary, ServerSummary } from './features/devices/summary.ts'
export { checkDevice, deviceReportText } from './features/doctor/service.ts'
export { installFrida } from './features/frida/install.ts'
export { PATROL_SECTIONS } from './features/health/report.ts'
export type { SavedReport } from './features/health/service.ts'
export type { Row } from './features/logs/ring/rows.ts'
export { Recorder } from './features/logs/service.ts'
export type { ProfileView } from './features/profiler/analysis/view.ts'
export { type FileSummary, type Inspection, inspectFile } from './features/saved/service.ts'
export type { TerminalSummary } from './features/shell/terminal.ts'
export type { TimelineEvent, TimelineView } from './features/timeline/view.ts'
export { agentIn, type Caller, personAt } from './kernel/caller.ts'
export type { ListedTool, ToolReply, ToolRequest } from './kernel/catalogue.ts'
export type { Config, Settings } from './kernel/config.ts'
export { settingsFrom } from './kernel/config-file.ts'
export { createPrivateFolder } from './kernel/data-folder.ts'
export {
  DroidDeckError,
  describeIssues,
  type ErrorCode,
  errorText,
  hostFileFailure,
  toDroidDeckError,
} from './kernel/error.ts'
export { type FridaConfig, fridaSettingsSchema } from './kernel/frida-config.ts'
export type { JobEnd, JobHost, StartedJob } from './kernel/jobs.ts'
export type { Operation } from './kernel/ledger/operation.ts'
export type { GrantSummary, PendingApproval } from './kernel/policy/approvals.ts'
export type { Answer, Asker } from './kernel/policy/asker.ts'
export { type Context, fromTrpcError } from './kernel/trpc.ts'
export type { CallInProgress, Progress } from './kernel/work.ts'
export { describeProgress } from './kernel/work.ts'
export { type AppRouter, appRouter, tools } from './router.ts'
export { Services } from './services.ts'
