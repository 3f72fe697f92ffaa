import { splitInvisible } from '@droiddeck/android'
import { Fragment, type ReactElement } from 'react'

/** Past this many invisible characters, an element for each would stall the page, so they are shown as plain text. */
const MAX_MARKS = 2000

/** Text from an agent or a device, with whatever cannot be seen spelt out. */
export function Revealed({ text }: { text: string }): ReactElement {
  const pieces = splitInvisible(text)
  const lineBreak = (piece: string): string => (piece === '\n' ? '\n' : '')
  if (pieces.length > MAX_MARKS) {
    const plain = pieces.map(({ text, name }) => (name ? `⟨${name}⟩${lineBreak(text)}` : text))
    return <span className="revealed">{plain.join('')}</span>
  }
  return (
    <span className="revealed">
      {pieces.map(({ text, name }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the pieces of one text have no identity but their place
        <Fragment key={index}>
          {name && <mark>{name}</mark>}
          {name ? lineBreak(text) : text}
        </Fragment>
      ))}
    </span>
  )
}
