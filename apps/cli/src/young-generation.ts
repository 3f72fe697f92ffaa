import { setFlagsFromString } from 'node:v8'

/**
 * Under steady calls V8 grows its young generation to over 100 MB, nearly all of it garbage. Its limit can only be set
 * as Node starts, but its growth can be stopped later. That holds for every thread, so later ones begin with enough.
 */
export function keepYoungGenerationSmall(): void {
  setFlagsFromString('--semi-space-growth-factor=1')
  setFlagsFromString('--min-semi-space-size=4')
}
