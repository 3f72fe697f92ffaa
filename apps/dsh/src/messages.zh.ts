import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  dsh: {
    agent: '智能体（DSH {{session}}）',
    subagent: '子智能体（DSH {{session}}）',
    agentEnded: '其智能体已结束。',
    agentIdle: '其智能体已空闲 30 分钟。',
    reloadedOrStopped: 'DroidDeck 已重新加载或已停止。',
    reloaded: 'DroidDeck 已重新加载。请重试。',

    cannotAsk: '此 DSH 配置无法询问用户',
    neverAsksForSubagent: 'DSH 不会为子智能体询问用户',
    neverAsksUnderFullAccess: 'DSH 在完全访问模式下不会询问用户',
    notLoggedIn: '尚未登录 DSH。请打开 DSH 终端中显示的网址。',
    notSignedIn: '尚未登录。请打开 DSH 终端中显示的 DroidDeck 登录链接。',

    stillInstalled:
      '{{plugin}} 仍未卸载，因此 {{family}} 工具已停用。请运行 "dsh plugin --profile {{profile}} remove {{plugin}}"，然后重启 DSH。',
    toolsTaken:
      '另一个插件注册了工具 {{tools}}，它们会绕过审批，因此已停用。请移除该插件，或将这些工具列入 disabledTools，交由该插件提供。',
    rowIgnored: 'cordis.patch.yml 中的 {{id}} 条目未对 DroidDeck 生效，缺少其中的 {{keys}}，工具将拒绝运行。',
    moveKeys: '请将这些键移到 config 之下。',
    changeRowId: '请将该条目的 id 设为 {{id}}，并删除其 name 行。',
    fridaToolsOff: 'cordis.patch.yml 中的 frida-tools 条目停用了 frida 工具。',
    fridaRowDisabled: 'DSH 配置的 cordis.patch.yml 中的 frida-runtime 条目已禁用，因此 Frida 已停用。',
    fridaRowInvalid: 'DSH 配置的 cordis.patch.yml 中的 frida-runtime 条目：{{fault}}',
    twoFridaBlocks: 'droiddeck 条目中也有 frida 块。请只保留其中一个。',
  },
} satisfies Translation<typeof messages>
