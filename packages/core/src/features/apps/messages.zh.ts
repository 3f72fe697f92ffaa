import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  apps: {
    currentUser: '当前用户',
    user: '用户 {{user}}',
    versionCode: '版本号 {{code}}',
    unknownVersionCode: '版本号未知',
    notAPackageName: '应为 com.example.app 这样的包名',

    userClosed: 'Android 不允许 adb 访问用户 {{user}}，安全文件夹和受管理的工作资料都是如此。',
    notInstalled: '{{user}} 未安装 {{package}}。',
    installedForOthers: '用户 {{users}} 已安装它。',
    listTheApps: '请查看应用列表。',
    listTimedOut: '{{serial}} 未能及时列出应用。',
    packageServiceBusy: 'Android 的包管理服务过于繁忙，没有响应。请重试。',
    packageServiceDown: 'Android 的包管理服务没有响应（{{reason}}）。请等待开机完成。',

    noLauncher: '{{package}} 没有启动器 Activity。请指定 activity 或 url。',
    displayUnsupported: 'display：选择显示屏需要 Android 8 或更高版本。',
    notStarted: 'Android 未能启动它：{{reason}}',

    notCleared: 'Android 未能清除 {{package}} 的数据：{{reason}}',
    notUninstalled: 'Android 未能卸载 {{package}}：{{reason}}。',
    isDeviceAdmin: '它是设备管理应用：请先在设置中停用。',
    notGranted: 'Android 未能授予 {{permission}}：{{reason}}',
    notRevoked: 'Android 未能撤销 {{permission}}：{{reason}}',
    permissionNotRequested: '{{package}} 未申请该权限。',
    permissionFixed: '它已被系统或策略固定，或者不是运行时权限。',
  },
} satisfies Translation<typeof messages>
