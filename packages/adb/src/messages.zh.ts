import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  adb: {
    badSocketVariable: 'ADB_SERVER_SOCKET 中的“{{value}}”不是 adb 服务的地址。',
    badAddressVariables: 'ANDROID_ADB_SERVER_ADDRESS 和 ANDROID_ADB_SERVER_PORT 中的“{{value}}”不是 adb 服务的地址。',
    badAdbPath: 'adbPath 为 {{path}}，但它不是程序。请修正，或将其从配置中删除。',
    noAdb: 'PATH 和 Android SDK 中都没有 adb。请安装 Android platform-tools，或在配置中设置 adbPath。',
    startFailed: '“{{adb}} start-server”失败：{{reason}}',
    noAnswer: '没有响应。',
    refused: 'adb 返回：{{reason}}',
    serverUnreachable: '无法连接位于 {{address}} 的 adb 服务（{{reason}}）。',
    serverClosed: '位于 {{address}} 的 adb 服务关闭了连接。',
    requestTooLong: 'adb 的请求最多 {{limit}} 字节，此请求有 {{length}} 字节。',
    noSerialToDisconnect: '请指定要断开的设备。',
    notAService: '{{name}} 不是设备上的服务名称。',
    serviceNotOpened: '设备未能打开 {{service}}。该处没有程序在监听、shell 无权访问，或连接已中断。',

    malformed: '应从 adb 收到 {{expected}}，却收到 {{received}}。请确认这是 adb 服务。',
    aLength: '长度',
    aStatus: 'OKAY 或 FAIL',
    aShellPacket: 'shell 数据包',
    aFolderEntry: '文件夹条目',
    fileData: '文件数据',
    fileFacts: '文件属性',
    noEarlyAnswer: '最后一个字节之后的响应',

    nulInArgument: 'shell 参数不能包含 NUL 字符。',
    emptyCommand: '命令不能为空，也不能包含 NUL 字符。',
    commandTooLong: 'adb 的命令最多 {{limit}} 字节。请运行“sh”，并通过 stdin 发送脚本。',
    lostInCommand: '命令结束前与设备的连接已中断。请检查连接。',

    nulInPath: '路径不能包含 NUL 字符。',
    pathTooLong: 'adb 的路径最多 {{limit}} 字节：{{start}}…',
    storageFull: '无法写入 {{path}}：设备存储空间已满。请在设备上清理空间。',
    fileNotFound: '{{path}} 不在设备上。',
    fileFailed: '无法使用设备上的 {{path}}：{{reason}}。',
    tooManyEntries: '{{path}} 有超过 200,000 个条目。',
    lostInTransfer: '传输期间与设备的连接已中断。请检查连接。',
    notPermitted: '不允许此操作',
    permissionDenied: '没有权限',
    nameTooLong: '名称过长',
    tooManyLinks: '链接过多',
    errorNumber: '错误 {{errno}}',
  },
} satisfies Translation<typeof messages>
