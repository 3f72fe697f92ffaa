import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  notes: {
    pinToCrash: '为崩溃 {{crash}} 添加备注',
    pinToRow: '为一行日志添加备注',
    rowEvicted: '该行已不在缓冲区中。',
    noSuchCrash: '没有崩溃 {{crash}}。adb_watch_crash 和 adb_crash_report 会给出每次崩溃的 crashId。',
    tooMany: '已有 {{count}} 条备注。用户可以在面板中删除一些。',
    notACursor: '应为 adb_logcat 给出的某一行的游标',
    cursorOrCrash: '请提供 cursor 或 crashId 之一',
    empty: '不能为空',
  },
} satisfies Translation<typeof messages>
