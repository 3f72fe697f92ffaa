// Compiled and never run: tsc fails here if a tool without an effect becomes valid.
import { verbatim } from '@droiddeck/messages'
import { z } from 'zod'
import { defineFeature } from '../feature.ts'
import { toolOf } from './procedures.ts'

const tool = toolOf(defineFeature({ name: 'example', needs: [] }))

const rest = {
  name: 'example',
  description: '',
  input: z.strictObject({}),
  action: () => ({ name: 'example', summary: verbatim('') }),
  plan: () => ({ run: async () => null }),
  text: () => '',
}

tool({ ...rest, effect: 'read' })
// @ts-expect-error
tool(rest)
