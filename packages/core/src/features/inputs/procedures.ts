import { router } from '../../kernel/calls/trpc.ts'
import { inputTool } from './input-tool.ts'

export const inputsRouter = router({ send: inputTool })
