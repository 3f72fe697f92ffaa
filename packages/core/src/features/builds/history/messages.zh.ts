import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  buildHistory: {
    markGood: '将 {{package}} {{version}}（构建 {{build}}）标记为良好',
    unmarkGood: '取消 {{package}} 构建 {{build}} 的良好标记',
    meaningLabel: '含义',
    markMeaning: '从之后的构建回滚时，会回到这个构建。',
    nothingToMark: '未安装 {{package}}。如需标记较早的构建，请提供其 id。',
    notKept: '{{version}}（构建 {{build}}）的副本已不再保留。请重新安装后再标记。',

    operationHasNoBuild: '操作 {{id}} 未安装任何构建。',
    ambiguousBuild: '有多个构建以 {{prefix}} 开头。',
    unknownBuild: '{{serial}} 上从未有过构建 {{build}}。',
    unknownBuildOf: '{{serial}} 上从未有过 {{package}} 的构建 {{build}}。',
    listTheBuilds: 'adb_operation_ledger 的 list 加上 package 可列出各构建。',
  },
} satisfies Translation<typeof messages>
