import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  input: {
    sentence: '{{clauses}}。',
    fieldProblem: '{{field}}：{{problem}}',
    required: '必填',
    invalid: '输入无效',
    wrongType: '输入无效：应为 {{expected}}，实为 {{received}}',
    wrongOption: '选项无效：应为 {{options}} 之一',
    tooSmall: '过小：应 {{bound}}',
    tooBig: '过大：应 {{bound}}',
    tooShort: '过短：长度应 {{bound}}',
    tooLong: '过长：长度应 {{bound}}',
    unknownKeys: '未知的键 {{keys}}',
    keys: '可用的键为 {{keys}}。',
    keysOf: '{{field}} 可用的键为 {{keys}}。',
    noKeys: '它不接受任何键。',
    tooDeep: '参数的嵌套超过 {{levels}} 层。',
    hasNul: '不能包含 NUL 字符',
  },
} satisfies Translation<typeof messages>
