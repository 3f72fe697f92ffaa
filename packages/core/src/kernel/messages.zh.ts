import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  kernel: {
    cancelled: '调用已取消。',
    failedBecause: '{{what}}：{{reason}}',
    failedForSpace: '{{what}}。本机磁盘已满。请释放一些空间。',

    cannotWrite: '无法写入 {{path}}',
    cannotWriteIn: '无法写入 {{folder}}',
    cannotCreateFolder: '无法创建文件夹 {{path}}',
    notOnComputer: '{{path}} 不在本机上。',
    cannotUseOnComputer: '无法使用本机上的 {{path}}：{{reason}}。',
    notRegularFile: '{{path}} 不是普通文件。',
    fileTooLarge: '{{path}} 超过了 DroidDeck 可读取的上限 {{size}}。',

    fromNewerRelease: '{{path}} 来自更新版本的 DroidDeck。请升级后再打开。',
    unreadable: '{{path}} 无法读取，保持原样未动。请修复它或将其移走',
    notOurStore: '{{path}} 不是 DroidDeck 的数据库。请将其移走。',
    damaged: '{{path}} 已损坏，保持原样未动。请修复它或将其移走',
    unusable: '{{path}} 无法使用',
    locked: '另一个进程锁定了 {{path}}，且已被挂起或正忙。请恢复或结束该进程，然后重试。',

    endedBeforeStart: '此操作开始之前，DroidDeck 已结束。',
    endedWhileRunning: '此操作运行期间，DroidDeck 已结束。',
  },
} satisfies Translation<typeof messages>
