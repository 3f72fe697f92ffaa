// A dump, cut down to what can be read or touched.
import { createHash } from 'node:crypto'
import { type BlockingDialog, showInvisible } from '@droiddeck/android'
import { DroidDeckError } from '../../../kernel/error.ts'
import { clip } from '../../../kernel/text-form.ts'
import { type Bounds, contains, type Point } from '../geometry.ts'
import { messages } from '../messages.ts'
import type { UiDump, UiNode } from './ui-dump.ts'

const LABEL_CHARS = 200
const FIELD_CLASS = /(EditText|AutoCompleteTextView|SearchAutoComplete)$/
/** As shares of an element's width and height, the middle first. */
const TOUCH_SHARES = [0.5, 0.3, 0.7, 0.1, 0.9]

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

/** Finds an element again in a later run. It has a text, an id or both. */
export type Selector = {
  text?: string
  id?: string
  /** Among the elements that match, in the outline's order. Left out if only one does. */
  index?: number
}

export const hasState = (element: ScreenElement | null | undefined, state: string): boolean =>
  element?.states.includes(state) ?? false

const isField = (node: UiNode): boolean => node.password || FIELD_CLASS.test(node.className)
const takesTouches = (node: UiNode): boolean => node.clickable || node['long-clickable']

/** A label never has a field's value, which may be a password that the user has chosen to show. */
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
  return Object.entries(states).flatMap(([name, isSet]) => (isSet ? name : []))
}

function* keptNodes(nodes: readonly UiNode[], depth = 0): Generator<{ node: UiNode; depth: number }> {
  for (const node of nodes) {
    const isKept = takesTouches(node) || node.scrollable || node.checkable || isField(node) || labelOf(node) !== ''
    if (isKept) yield { node, depth }
    yield* keptNodes(node.children, depth + Number(isKept))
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
  /** Every ref starts with this. Moving the focus or typing does not change it, so that a form can be filled in from one outline. */
  readonly fingerprint: string
  readonly #nodes: UiNode[]

  /** `conceal` takes what was typed out of a label. */
  constructor({ roots, rotation }: UiDump, surroundings: Surroundings, conceal: (label: string) => string) {
    const all = [...keptNodes(roots)]
    const stableFacts = all.map(({ node }) => [node.className, node.id, labelOf(node), node.bounds, node.checked])
    const hash = createHash('sha256').update(JSON.stringify([surroundings, rotation, stableFacts]))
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

  /** The labels as the screen has them, with nothing concealed. */
  get labels(): string[] {
    return this.#nodes.map(labelOf)
  }

  /** The elements with this text in their label or their value, as the screen has it. A password matches nothing. */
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
      throw new DroidDeckError('ARGS_INVALID', messages.refOutOfRange({ total: this.elements.length }))
    throw new DroidDeckError('REF_STALE', messages.refStale({ ref }))
  }

  /** null for an element that has neither an id nor a text that may be stored. */
  selectorOf(element: ScreenElement): Selector | null {
    const { id } = element
    const text = this.#storableText(this.elements.indexOf(element))
    if (!text && !id) return null
    const matches = this.elements.filter(
      (other, index) => (!id || other.id === id) && (!text || this.#storableText(index) === text),
    )
    return { ...(text && { text }), ...(id && { id }), ...(matches.length > 1 && { index: matches.indexOf(element) }) }
  }

  /** A point of the element that nothing covers, such as the keyboard or a button that floats over a row. */
  pointOn(element: ScreenElement, keyboard: readonly Bounds[]): Point {
    const [left, top, right, bottom] = element.bounds
    const later = this.elements.slice(this.elements.indexOf(element) + 1)
    const outside = later.findIndex(({ depth }) => depth <= element.depth)
    const tappable = (some: ScreenElement[]): Bounds[] =>
      some.filter(({ states }) => states.includes('tap')).map(({ bounds }) => bounds)
    const points = TOUCH_SHARES.flatMap((down) =>
      TOUCH_SHARES.map((across) => ({
        x: Math.floor(left + across * (right - left)),
        y: Math.floor(top + down * (bottom - top)),
      })),
    )
    const clearOf = (all: Bounds[]): Point | undefined =>
      points.find((point) => ![...keyboard, ...all].some((bounds) => contains(bounds, point)))
    const others = outside < 0 ? [] : later.slice(outside)
    // The element's own children may fill it, and a later view without a label may be a wrapper that lets touches through.
    const point =
      clearOf(tappable(later)) ?? clearOf(tappable(others)) ?? clearOf(tappable(others.filter(({ label }) => label)))
    if (point) return point
    const isUnderKeyboard = !clearOf([])
    const cause = isUnderKeyboard ? messages.refUnderKeyboard : messages.refUnderElement
    throw new DroidDeckError('ARGS_INVALID', cause({ ref: element.ref }))
  }

  /**
   * A label that was concealed repeats typed text, and one that was clipped would match nothing. Of a field only the
   * hint is taken, since its description may quote its value.
   */
  #storableText(index: number): string {
    const node = this.#nodes[index]
    if (!node || this.elements[index]?.label !== labelOf(node)) return ''
    return isField(node) ? node.hint : node.text || node.description
  }
}
