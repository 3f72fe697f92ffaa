import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  calls: {
    personInPanel: '用户（面板）',
    personInTerminal: '用户（终端）',
    personInDsh: '用户（DSH）',
    agent: '智能体（{{name}}）',

    toolsOnly: '智能体只能调用工具。',
    noSuchTool: '没有名为“{{name}}”的工具。可用的工具为 {{tools}}。',
    noAnswer: '{{tool}} 在 {{milliseconds}} 毫秒内没有得到响应。',
    cancelledInPanel: '用户在面板中取消了该调用。',
    stoppedDuringCall: 'DroidDeck 在调用期间被停止。',
    noJobs: '{{parameter}}：此宿主不支持后台任务。请用 cursor 继续读取。',
    goesOnAsJob: '它作为后台任务 {{id}} 继续运行。',
    readsComputer: '读取本机文件',
    changesComputer: '对本机的更改',
    targetChanged: '询问用户之后，该调用用到的文件或应用已改变，或设备已重启。未执行任何操作。请重试。',
    deviceReplaced: '询问用户之后，该位置已换成另一台设备。未执行任何操作。请重试。',
  },
} satisfies Translation<typeof messages>
