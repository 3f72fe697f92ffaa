import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  shell: {
    run: '运行：{{command}}',
    runWithInput: '运行（输入 {{count}} 个字符）：{{command}}',
    commandLabel: '命令',
    inputLabel: '标准输入',
    loss: '未知。shell 命令可以更改或删除 shell 用户有权操作的任何内容。',
    timedOut: '已超时。',
    exitCode: '退出码 {{exitCode}}。',

    emptyCommand: '不能为空',
    inputTooLong: '最多 32 MB。更多的内容请用 adb_file 作为文件发送',
    commandTooLong: '命令最多 {{bytes}} 字节。请运行“sh”，并通过 stdin 发送脚本。',
    noAnswer: '{{serial}} 在 {{milliseconds}} 毫秒内没有响应。如果设备恢复连接，命令仍可能运行。请检查设备的状态。',

    notPlain: '只读命令只能包含字面词，以 |、&& 或 ; 连接，不能有重定向、变量或通配符。',
    notKnownRead: '“{{command}}”不在已知的只读命令之列。',
    useLogcatTool: 'adb_logcat 无需询问即可读取日志。',
    noProcessArguments: '只读命令按 NAME 列出进程，不含其参数。',

    terminalClosed: '此终端已关闭。',
    terminalNotFound: '此终端已关闭。请另开一个。',
    tooManyTerminals: '每台设备最多 {{limit}} 个终端。请先关闭一个。',
    terminalLate: '{{serial}} 未能及时打开终端。请检查数据线或 Wi-Fi。',
  },
} satisfies Translation<typeof messages>
