import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  apks: {
    notAnApk: '{{source}} 不是 APK：{{reason}}。',
    noManifest: '它没有 AndroidManifest.xml',
    isBundle: '它是 App Bundle。请用 bundletool 将其转为 APK',
    isArchive: '它是多个 APK 的压缩包。请解压后一并提供这些 APK',
    manifestTooLarge: '其清单超过 16 MB',
    manifestUnreadable: '其 AndroidManifest.xml 不是已编译的清单（每个元素最多 200 个属性，每个字符串最多 64 KB）',
    isEmpty: '它是空的',
    notAZip: '它不是完整的 zip 文件。它是其他类型的文件，或已被截断',

    baseMissing: '{{source}} 是拆分包，缺少其基础 APK。',
    twoPackages: '{{source}} 属于 {{package}}，而 {{baseSource}} 属于 {{basePackage}}。',
    twoBases: '{{first}} 和 {{second}} 都是基础 APK。',
    sameSplit: '{{first}} 和 {{second}} 都是拆分包 {{split}}。',
    giveOneApp: '请提供同一应用的基础 APK 及其拆分包。',

    cannotCopy: '无法在数据文件夹中保存 {{source}} 的副本',
    notAFile: '{{path}} 不是文件。请提供 APK 本身或拆分包列表。',
    tooLarge: '{{path}} 超过 4 GB，不可能是 APK。',
    isOwnStore: '{{path}} 是 DroidDeck 自己的数据库。',
  },
} satisfies Translation<typeof messages>
