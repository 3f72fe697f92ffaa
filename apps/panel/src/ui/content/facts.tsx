import { showInvisible } from '@droiddeck/android'
import type { ReactElement } from 'react'

interface FactsProps {
  /** A fact without a value is left out. */
  facts: readonly (readonly [label: string, value: string | false | null | undefined])[]
  /** The facts stand side by side, or one below the other. */
  layout: 'row' | 'column'
}

export function Facts({ facts, layout }: FactsProps): ReactElement {
  return (
    <dl className={layout === 'row' ? 'fact-row' : 'facts'}>
      {facts.map(([label, value]) =>
        value ? (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{showInvisible(value)}</dd>
          </div>
        ) : null,
      )}
    </dl>
  )
}
