// The picture of the stack in the docs is drawn from the code.
import { HOSTS } from './packages.ts'
import type { CoreLayer } from './stack.ts'

export const PICTURE_FILE = 'docs/architecture.md'

/** The picture's last line, the kernel's, is written by hand. */
const ABOVE_KERNEL = /^hosts .*\n(?:[^`].*\n)*?(?=kernel )/m
const NAME_WIDTH = 17

function drawLayer({ name, features }: CoreLayer): string {
  const list = features.toSorted().join(', ')
  return list === name ? `${name}\n` : `${name.padEnd(NAME_WIDTH)}${list}\n`
}

/** The page, with its picture drawn again. */
export function withPicture(page: string, coreLayers: readonly CoreLayer[]): string {
  const layers = [{ name: 'hosts', features: HOSTS }, ...coreLayers.toReversed()]
  return page.replace(ABOVE_KERNEL, layers.map(drawLayer).join(''))
}

export function pictureFaults(page: string, coreLayers: readonly CoreLayer[]): string[] {
  if (!ABOVE_KERNEL.test(page))
    return [`${PICTURE_FILE} has no picture of the stack, from the hosts down to the kernel.`]
  return withPicture(page, coreLayers) === page
    ? []
    : [`${PICTURE_FILE} shows another stack than the code has. Run npm run docs.`]
}
