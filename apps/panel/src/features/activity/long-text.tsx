import { type ReactElement, useState } from 'react'
import { Button } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { Revealed } from '../../ui/content/revealed.tsx'

const SHORT_CHARS = 240
const SHORT_LINES = 3

/** The start of a text, with a button for the rest if there is more. */
export function LongText({ text }: { text: string }): ReactElement {
  const { t } = useTranslation()
  const [isWhole, setIsWhole] = useState(false)
  const start = text.slice(0, SHORT_CHARS).split('\n', SHORT_LINES).join('\n').toWellFormed()
  if (start.length === text.length) return <Revealed text={text} />
  // The rest opens below the button, which so stays under the pointer.
  return (
    <span className="long-text">
      <Revealed text={`${start}…`} />{' '}
      <Button aria-expanded={isWhole} onPress={() => setIsWhole(!isWhole)}>
        {t('activity.wholeText')}
      </Button>
      {isWhole && <Revealed text={text} />}
    </span>
  )
}
