import type { Phrases } from '../../phrasebook.ts'

/** Arguments that a host passes on, the sign-in, and what is wrong with a DSH profile. */
export const dsh: Phrases = {
  'The keys are {*}': '可用的键为 {1}',
  'The keys of {} are {*}': '{1} 可用的键为 {2}',
  'It takes no keys': '它不接受任何键',
  'The arguments are nested more than {#} levels deep': '参数的嵌套超过 {1} 层',
  'You are not logged in to DSH': '尚未登录 DSH',
  "Open the URL that DSH's terminal shows": '请打开 DSH 终端中显示的网址',
  'You are not signed in': '尚未登录',
  "Open DroidDeck's sign-in link, which DSH's terminal shows": '请打开 DSH 终端中显示的 DroidDeck 登录链接',
  '{} is still installed, so the {} tools are off': '{1} 仍未卸载，因此 {2} 工具已停用',
  'Run "dsh plugin --profile {} remove {}", and restart DSH':
    '请运行 "dsh plugin --profile {1} remove {2}"，然后重启 DSH',
  'Another plugin has the tools {*}, which would bypass approvals, so they are off':
    '另一个插件注册了工具 {1}，它们会绕过审批，因此已停用',
  'Remove that plugin, or list them in disabledTools to leave them to it':
    '请移除该插件，或将这些工具列入 disabledTools，交由该插件提供',
  'The row {} in cordis.patch.yml does not reach DroidDeck, so tools refuse to run without its {*}':
    'cordis.patch.yml 中的 {1} 条目未对 DroidDeck 生效，缺少其中的 {2}，工具将拒绝运行',
  'Move those keys under config': '请将这些键移到 config 之下',
  'Give the row the id {}, and delete its name line': '请将该条目的 id 设为 {1}，并删除其 name 行',
}
