import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  builds: {
    build: '{{version}}，构建 {{build}}',
    apksNotFound: '设备未说明 {{package}} 的 APK 所在位置。',
    buildTimedOut: '{{serial}} 未能及时说明其上的构建。',
    installingAlready: '{{package}} 正在安装到 {{serial}}。请等待其完成。',
  },
} satisfies Translation<typeof messages>
