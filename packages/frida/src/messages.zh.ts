import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  fridaWorker: {
    startServer: '请在设备上以 root 身份启动 frida-server {{version}}。Frida 会将失败结果记住 5 秒。',
    noServer: 'frida-server 没有响应。',
    notServer: '该地址上响应的不是 frida-server。请检查该别名的 address。',
    versionMismatch:
      '设备上的 frida-server 与 Frida {{version}} 不匹配。请在设备上运行 frida-server {{version}}，或在本机安装与其相同的版本。',
    serverRefused: 'frida-server 已拒绝：{{reason}}。请检查该别名的 tokenEnv。',
    severalDevices: 'Frida 发现了多台设备。请设置 defaultSerial，或为该别名指定 id。',
    deviceNotSeen: 'Frida 未发现该设备。请确认它已连接并已授权。',
    resultTooDeep: '某个值的嵌套超过 {{limit}} 层，已被省略。',
    resultTooLarge: '该导出已运行，但其结果有 {{bytes}} 字节，超过了上限 {{limit}}。请分页返回。',
    fridaSaid: 'Frida 返回：{{reason}}',

    notStarted: '工作进程未能启动：{{why}}。',
    endedDuringCall: 'Frida 工作进程已结束：{{why}}。下次调用会另行启动一个。',
    hasEnded: 'Frida 工作进程已结束。',
    spawnFailed: '它无法启动（{{reason}}）',
    closed: '它已被关闭',
    hung: '它已卡住并被终止',
    tookTooMuchMemory: '它占用了超过 {{megabytes}} MB，可能是脚本发送事件过快',
    died: '它因 {{how}} 而退出',
    diedAfterPrinting: '它因 {{how}} 而退出，此前输出：{{output}}',
    exitCode: '退出码 {{code}}',
  },
} satisfies Translation<typeof messages>
