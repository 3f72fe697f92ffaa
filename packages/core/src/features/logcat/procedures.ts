import { router } from '../../kernel/calls/trpc.ts'
import { logcatTool } from './tool.ts'

export const logcatRouter = router({ read: logcatTool })
