import { isStackLine } from '@droiddeck/android'

const FRAMES_KEPT_AT_TOP = 2

/** A line of a message, or the number of frames folded away at its place. */
export type FoldedLine = string | number

/** Folds the frames that tell least: all but the top of each stack and those that `matters` picks. */
export function foldFrames(lines: readonly string[], matters: (line: string) => boolean): FoldedLine[] {
  const folded: FoldedLine[] = []
  let hidden: string[] = []
  const flush = (): void => {
    // A fold takes a line itself.
    folded.push(...(hidden.length > 1 ? [hidden.length] : hidden))
    hidden = []
  }
  let depth = 0
  for (const line of lines) {
    depth = isStackLine(line) ? depth + 1 : 0
    if (depth > FRAMES_KEPT_AT_TOP && !matters(line)) hidden.push(line)
    else {
      flush()
      folded.push(line)
    }
  }
  flush()
  return folded
}
