import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  artifacts: {
    cannotSaveOutput: '命令已运行，但其输出无法保存到 {{folder}}',
    cannotSaveScreenshot: '无法将截图保存到 {{folder}}',
    cannotWrite: '无法写入 {{folder}}',
    notFound: '没有文件 {{id}}。最旧的文件会被删除，以便为新文件腾出空间。',
  },
} satisfies Translation<typeof messages>
