import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  policy: {
    toolDisabled: '{{tool}} 已被配置中的 disabledTools 关闭。',
    changeDenied: '这是一项更改，而配置中的 approvalMode.change 为“deny”。未执行任何操作。仍可读取。',
    interactionDenied: '这是一次交互，而配置中的 approvalMode.interact 为“deny”。未执行任何操作。仍可读取。',
    grantEnded: '此操作发出之前，授权已被撤销或已到期。再次调用会重新询问用户。',
    wayForRead:
      '如果只是想读取，更简单的写法也许可以直接运行。DroidDeck 配置中的 approvalMode: {change: allow} 不是为读取准备的，因为它会让所有更改不经询问即运行。',
    wayForFile: '由用户放入工作区的文件无需批准即可读取。',
    wayByConfig: '如需不经询问即运行，请在 DroidDeck 的配置中设置 approvalMode: {{setting}}。',
    noWayPastSandbox: '任何 approvalMode 都不能解除智能体的沙箱。',

    nobodyToAsk: '这需要用户审批，但{{reason}}。未执行任何操作。',
    noPanel: '没有打开的面板',
    noPanelAnd: '没有打开的面板，且 {{obstacle}}',
    hostHasNobody: '{{host}} 无人可询问',
    wayToPanel: '请用相同的配置（包括 --demo）运行 droiddeck，并保持其面板打开。',
    reviewTooLong: '调用会完整展示给用户，最多 1,000,000 个字符。请拆分此调用，或将其作为一个文件发送。',
    tooManyPending: '已有 {{count}} 个调用在等待审批。请等待它们完成。',
    expired: '5 分钟内无人答复。未执行任何操作。',
    dismissed: '请求未经答复即被关闭。未执行任何操作。',
    denied: '用户拒绝了此调用。未执行任何操作。',
    theirReason: '理由：{{reason}}',

    onShare: '{{path}} 位于网络共享上，或是设备文件。请使用工作区内的路径或带盘符的路径。',
    unfitForWindows: 'Windows 不支持文件名 {{name}}：{{path}}',
    inConfigFolder: '{{path}} 位于 DroidDeck 的配置文件夹中。',
    inDataFolder: '{{path}} 位于 DroidDeck 的数据文件夹中。',
    readOnlySandbox: '{{path}} 不能由沙箱为只读的智能体写入。',
    amongSettings: '{{path}} 属于用户的设置。',
    outsideWorkspace: '{{path}} 位于工作区之外。',
    exists: '{{path}} 已存在。',
    useNewName: '改用新名称则不会覆盖任何内容。',
    ownFile: '{{path}} 是 DroidDeck 加锁的文件，无法读取。',
    notAFile: 'localPath：{{path}} 已存在，且不是文件。',
  },
} satisfies Translation<typeof messages>
