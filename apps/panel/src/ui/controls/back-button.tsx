import { ArrowLeft } from 'lucide-react'
import type { ReactElement } from 'react'
import { Button } from './button.tsx'

/** Leads from a split view's details to its list. The button shows only where the window has no room for both. */
export function BackButton({ label, onPress }: { label: string; onPress(): void }): ReactElement {
  return (
    <div className="back">
      <Button variant="quiet" icon={ArrowLeft} onPress={onPress}>
        {label}
      </Button>
    </div>
  )
}
