import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  query: {
    closesNothing: '这个 ) 没有对应的 (。如需查找它，请给文本加上引号。',
    groupNotClosed: '这个 ( 未闭合。如需查找它，请给文本加上引号。',
    quoteNotClosed: '这个引号未闭合。',
    emptyGroup: '这对括号是空的。',
    termMustFollow: '{{operator}} 之后必须有条件。',
    needsTerms: '{{operator}} 的两侧都需要条件。',
    needsValue: '{{key}}: 需要一个值。',
    tooDeep: '括号最多嵌套 {{most}} 层。',
    tooLong: '查询最多 {{most}} 个字符。',
    tooManyTerms: '查询最多 {{most}} 个条件。',
    notTextKey: '此处请写 {{key}}:；= 和 ~ 只能用于文本键。',

    wrongValue: '{{key}}: 的取值应为{{expected}}，而不是“{{text}}”。',
    oneOf: '以下之一：{{values}}',
    kindOrLevel: '“crash”“stacktrace”或某个级别',
    number: '数字',
    age: '数字加 s、m、h 或 d，例如 5m',
    uid: '数字或 u0_a123 这样的名称',
  },
} satisfies Translation<typeof messages>
