import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  launches: {
    notAClass: '应为 .MainActivity 这样的类名',
    notAUrl: '应为带协议名的 URL',
    notAPermission: '应为 android.permission.CAMERA 这样的名称',
    onlyForLaunch: '仅用于 launch',
    onlyForPermissions: '仅用于 grant 和 revoke',
    isRequired: '必填',
    packageHasActivity: '请将斜杠之后的部分作为 activity',
    ofAnotherPackage: '属于另一个包',

    listApps: '列出应用',
    listAppsNamed: '列出应用 {{package}}',
    listProcesses: '列出进程',
    listProcessesOf: '列出 {{package}} 的进程',
    lookAt: '查看 {{package}}',
    launch: '启动 {{package}}',
    openUrl: '打开 {{url}}',
    openUrlIn: '在 {{package}} 中打开 {{url}}',
    stop: '停止 {{package}}',
    clear: '清除 {{package}} 的数据',
    uninstall: '卸载 {{package}}',
    grant: '向 {{package}} 授予 {{permission}}',
    revoke: '撤销 {{package}} 的 {{permission}}',

    appLabel: '应用',
    permissionLabel: '权限',
    userLabel: '适用于',
    handlerLabel: '打开方式',
    appVersion: '{{package}} {{version}}',
    anyHandler: '任何能处理它的应用',
    userOnDisplay: '{{user}}，显示屏 {{display}}',
    urlLoss: '未知。链接可能让应用付款、发送内容或登录。',
    clearLoss: '{{package}} 的全部数据：账号、设置、数据库和文件。',
    uninstallLoss: '{{package}} 及其全部数据：账号、设置、数据库和文件。',
    revokeLoss: '运行中的应用尚未保存的内容，因为 Android 会停止它。',

    crashed: '它崩溃了：{{cause}}。',
    started: '启动用时 {{milliseconds}} 毫秒。',
  },
} satisfies Translation<typeof messages>
