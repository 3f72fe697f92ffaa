import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  activity: {
    notAnId: '应为操作的 id，或构建 id 的至少 8 个字符',
    notABuildId: '应为构建 ID 的至少 8 个字符',
    toOnlyForRollback: 'to 仅用于 rollback，且不能与 id 同时使用',
    recordNeedsNote: 'record 需要 note',
    needsPackageOrId: '{{command}} 需要 package 或 id',

    list: '列出操作记录',
    record: '记录备注',
    markGood: '将 {{target}} 标记为良好',
    rollBack: '回滚 {{target}}',
    withNote: '{{summary}}。备注：{{note}}',
  },
} satisfies Translation<typeof messages>
