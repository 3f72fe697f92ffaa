// A dump, cut down to what can be read or touched.
import { createHash } from 'node:crypto'
import { type BlockingDialog, showInvisible } from '@droiddeck/android'
import { DroidDeckError } from '../../kernel/error.ts'
import { clip } from '../../kernel/text-form.ts'
import type { Point } from './gestures.ts'
import type { Bounds, UiDump, UiNode } from './ui-dump.ts'

const LABEL_CHARS = 200
const FIELD_CLASS = /(EditText|AutoCompleteTextView|SearchAutoComplete)$/
/** As shares of an element's width and height, the middle first. */
const SPOTS = [0.5, 0.3, 0.7, 0.1, 0.9]

export interface ScreenElement {
  ref: string
  /** Among the elements that are kept. */
  depth: number
  kind: string
  label: string
  id: string | null
  states: string[]
  /** How much a field holds, which may be its hint. null for a password, and for what is no field. */
  valueLength: number | null
  bounds: Bounds
}

export interface Surroundings {
  display: number
  window: string | null
  dialog: BlockingDialog | null
}

export const holds = ([left, top, right, bottom]: Bounds, { x, y }: Point): boolean =>
  x >= left && x < right && y >= top && y < bottom

export const hasPlace = ({ bounds: [left, top, right, bottom] }: ScreenElement): boolean => right > left && bottom > top

const isField = (node: UiNode): boolean => node.password || FIELD_CLASS.test(node.className)
const takesTouches = (node: UiNode): boolean => node.clickable || node['long-clickable']

/** What a field holds is never part of it: it may be a password that the user has chosen to show. */
function labelOf(node: UiNode): string {
  const parts = isField(node)
    ? [node.hint, node.description !== node.text && node.description]
    : [node.text, node.description]
  return [...new Set(parts)].filter(Boolean).join(' / ')
}

function statesOf(node: UiNode): string[] {
  const states = {
    tap: node.clickable,
    'long-press': node['long-clickable'],
    scroll: node.scrollable,
    field: isField(node) && !node.password,
    password: node.password,
    checked: node.checked,
    unchecked: node.checkable && !node.checked,
    selected: node.selected,
    focused: node.focused,
    disabled: !node.enabled,
  }
  return Object.entries(states).flatMap(([name, isSo]) => (isSo ? name : []))
}

function* kept(nodes: readonly UiNode[], depth = 0): Generator<{ node: UiNode; depth: number }> {
  for (const node of nodes) {
    const isKept = takesTouches(node) || node.scrollable || node.checkable || isField(node) || labelOf(node) !== ''
    if (isKept) yield { node, depth }
    yield* kept(node.children, depth + Number(isKept))
  }
}

export function elementName({ kind, label, id }: ScreenElement): string {
  return [kind, label && JSON.stringify(showInvisible(label.replaceAll('\n', ' '))), id && `#${showInvisible(id)}`]
    .filter(Boolean)
    .join(' ')
}

export function elementLine(element: ScreenElement): string {
  const { ref, depth, states, valueLength } = element
  const facts = [...states, ...(valueLength === null ? [] : [`${valueLength} characters`])]
  return `${' '.repeat(depth)}${ref} ${elementName(element)}${facts[0] ? ` [${facts.join(', ')}]` : ''}`
}

export class Outline {
  readonly elements: ScreenElement[]
  readonly surroundings: Surroundings
  readonly package: string | null
  readonly rotation: number
  /** It starts every ref. Moving the focus or typing leaves it as it is, so that a form can be filled in from one outline. */
  readonly fingerprint: string
  readonly #nodes: UiNode[]

  /** `conceal` takes what was typed out of a label. */
  constructor({ roots, rotation }: UiDump, surroundings: Surroundings, conceal: (label: string) => string) {
    const all = [...kept(roots)]
    const lasting = all.map(({ node }) => [node.className, node.id, labelOf(node), node.bounds, node.checked])
    const hash = createHash('sha256').update(JSON.stringify([surroundings, rotation, lasting]))
    this.fingerprint = hash.digest().readUInt32BE().toString(36).padStart(4, '0').slice(-4)
    this.surroundings = surroundings
    this.package = roots[0]?.package || null
    this.rotation = rotation
    this.#nodes = all.map(({ node }) => node)
    this.elements = all.map(({ node, depth }, index) => ({
      ref: `${this.fingerprint}-${index + 1}`,
      depth,
      kind: /[\w$]{1,60}$/.exec(node.className)?.[0] ?? 'View',
      label: clip(conceal(labelOf(node)), LABEL_CHARS),
      id: clip(node.id.replace(/^[\w.]+:id\//, ''), 80) || null,
      states: statesOf(node),
      valueLength: isField(node) && !node.password ? (node.text === node.hint ? 0 : [...node.text].length) : null,
      bounds: node.bounds,
    }))
  }

  /** As the screen has them. */
  get labels(): string[] {
    return this.#nodes.map(labelOf)
  }

  /** Those with this text in their label or their value, as the screen has it. A password matches nothing. */
  showing(text: string): ScreenElement[] {
    const plain = (words: string): string => words.toLowerCase().replace(/\s+/g, ' ')
    const has = (node: UiNode): boolean =>
      [labelOf(node), node.password ? '' : node.text].some((one) => plain(one).includes(plain(text)))
    const found = this.#nodes.map(has)
    return this.elements.filter((_, index) => found[index])
  }

  element(ref: string): ScreenElement {
    const found = this.elements.find((one) => one.ref === ref)
    if (found) return found
    if (ref.startsWith(`${this.fingerprint}-`))
      throw new DroidDeckError('ARGS_INVALID', `ref: this screen has ${this.elements.length} elements.`)
    const advice = 'Call adb_ui for new refs. On a screen that keeps changing, give x and y.'
    throw new DroidDeckError('REF_STALE', `The screen has changed since ${ref} was given. Nothing was sent. ${advice}`)
  }

  /** A place on it that nothing else would take the touch from, such as the keyboard or a button that floats over a row. */
  pointOn(element: ScreenElement, keyboard: readonly Bounds[]): Point {
    const [left, top, right, bottom] = element.bounds
    const later = this.elements.slice(this.elements.indexOf(element) + 1)
    const outside = later.findIndex(({ depth }) => depth <= element.depth)
    const rivals = (some: ScreenElement[]): Bounds[] =>
      some.filter(({ states }) => states.includes('tap')).map(({ bounds }) => bounds)
    const points = SPOTS.flatMap((down) =>
      SPOTS.map((across) => ({
        x: Math.floor(left + across * (right - left)),
        y: Math.floor(top + down * (bottom - top)),
      })),
    )
    const clearOf = (all: Bounds[]): Point | undefined =>
      points.find((point) => ![...keyboard, ...all].some((bounds) => holds(bounds, point)))
    const others = outside < 0 ? [] : later.slice(outside)
    // Its own children may fill it, and a later view without a label may be a wrapper that lets touches through.
    const point =
      clearOf(rivals(later)) ?? clearOf(rivals(others)) ?? clearOf(rivals(others.filter(({ label }) => label)))
    if (point) return point
    const cover = clearOf([]) ? 'another element. Scroll, or close that' : 'the keyboard. Press BACK to hide it'
    throw new DroidDeckError('ARGS_INVALID', `ref: ${element.ref} is under ${cover}. Nothing was sent.`)
  }
}
