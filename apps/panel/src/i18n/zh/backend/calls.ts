import type { Phrases } from '../../phrasebook.ts'

/** What any call can meet: its caller, bad input, the policy and the store. */
export const calls: Phrases = {
  'person (panel)': '用户（面板）',
  'person (terminal)': '用户（终端）',
  'person (DSH)': '用户（DSH）',
  'agent ({*})': '智能体（{1}）',
  'agent ({*}, over MCP)': '智能体（{1}，通过 MCP）',
  'subagent ({*})': '子智能体（{1}）',

  'Android keeps user {#} closed to adb, as it does Secure Folder and managed work profiles':
    'Android 不允许 adb 访问用户 {1}，安全文件夹和受管理的工作资料都是如此',

  'Not known': '未知',
  'Nothing ran': '未执行任何操作',
  'Try again': '请重试',
  'Call again': '请重试',
  'Give one': '请只提供一个',
  'is required': '必填',
  'is empty': '不能为空',
  'is for {*} only': '仅用于 {1}',
  'unknown key {*}': '未知的键 {1}',
  'Invalid input': '输入无效',
  'Invalid input: expected {}, received {}': '输入无效：应为 {1}，实为 {2}',
  'Invalid option: expected one of {*}': '选项无效：应为 {1} 之一',
  'Too small: expected {} to be {}': '过小：应 {2}',
  'Too big: expected {} to be {}': '过大：应 {2}',
  'Too small: expected {} to have {} {}': '过短：长度应 {2}',
  'Too big: expected {} to have {} {}': '过长：长度应 {2}',
  'A request may have {#} MB at most': '请求最多 {1} MB',
  'An agent may call tools only': '智能体只能调用工具',
  'The token is missing or wrong': '令牌缺失或有误',
  'Open the URL that droiddeck printed': '请打开 droiddeck 输出的网址',
  "The request's Host or Origin is not this server's": '请求的 Host 或 Origin 不属于此服务',

  'The call was cancelled': '调用已取消',
  'A person cancelled the call in the panel': '用户在面板中取消了该调用',
  'DroidDeck was stopped': 'DroidDeck 已停止',
  'DroidDeck was stopped during the call': 'DroidDeck 在调用期间被停止',
  'The running DroidDeck ended during the call, which may have run':
    '运行中的 DroidDeck 在调用期间结束，该调用可能已执行',
  '{} got no answer in {#} ms': '{1} 在 {2} 毫秒内没有得到响应',
  'It goes on as the job {}': '它作为后台任务 {1} 继续运行',

  'A file or app that the call uses has changed, or the device has restarted since the person was asked':
    '询问用户之后，该调用用到的文件或应用已改变，或设备已重启',
  'Another device has taken the place since the person was asked': '询问用户之后，该位置已换成另一台设备',
  "This needs a person's approval, but {~}": '这需要用户审批，但{1}',
  'no panel is open': '没有打开的面板',
  'no panel is open, and {~}': '没有打开的面板，且 {1}',
  'this DSH profile has no way to ask': '此 DSH 配置无法询问用户',
  'DSH never asks for a subagent': 'DSH 不会为子智能体询问用户',
  'DSH never asks under full access': 'DSH 在完全访问模式下不会询问用户',
  '{*} has nobody to ask': '{1} 无人可询问',
  'Run droiddeck with the same config (--demo counts) and keep its panel open':
    '请用相同的配置（包括 --demo）运行 droiddeck，并保持其面板打开',
  'A person is shown a call in full, in 1,000,000 characters at most': '调用会完整展示给用户，最多 1,000,000 个字符',
  'Split this one, or send it as one file': '请拆分此调用，或将其作为一个文件发送',
  'Nobody answered in 5 minutes': '5 分钟内无人答复',
  'The request was dismissed unanswered': '请求未经答复即被关闭',
  'The person denied this call': '用户拒绝了此调用',
  'Their reason: {*}': '理由：{1}',
  '{#} calls already wait for approval': '已有 {1} 个调用在等待审批',
  'Wait for those': '请等待它们完成',
  '{} is turned off by disabledTools in the config': '{1} 已被配置中的 disabledTools 关闭',
  'This is a change, and approvalMode.{} in the config is "deny"': '这是一项更改，而配置中的 approvalMode.{1} 为“deny”',
  'This is an interaction, and approvalMode.{} in the config is "deny"':
    '这是一次交互，而配置中的 approvalMode.{1} 为“deny”',
  'Frida\'s approvalMode in the config is "deny"': '配置中 Frida 的 approvalMode 为“deny”',
  'DroidDeck\'s approvalMode in the config is "deny"': '配置中 DroidDeck 的 approvalMode 为“deny”',
  'Reading still works': '仍可读取',
  'Listing still works': '仍可列举',
  "No approvalMode lifts the agent's sandbox": '任何 approvalMode 都不能解除智能体的沙箱',
  "To let it run unasked, set approvalMode: {{}: allow} in DroidDeck's config":
    '如需不经询问即运行，请在 DroidDeck 的配置中设置 approvalMode: {{1}: allow}',
  "To let it run unasked, set approvalMode: allow in Frida's part of the config":
    '如需不经询问即运行，请在配置的 Frida 部分设置 approvalMode: allow',

  '{*} is from a newer DroidDeck': '{1} 来自更新版本的 DroidDeck',
  'Upgrade to open it': '请升级后再打开',
  '{*} is not a DroidDeck store': '{1} 不是 DroidDeck 的数据库',
  'Move it away': '请将其移走',
  '{*} is damaged, and is left as it is': '{1} 已损坏，保持原样未动',
  '{*} cannot be read, and is left as it is': '{1} 无法读取，保持原样未动',
  'Mend it or move it away': '请修复它或将其移走',
  '{*} cannot be used': '{1} 无法使用',
}
