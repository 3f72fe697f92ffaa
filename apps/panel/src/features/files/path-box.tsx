import { FolderOpen } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { navigate } from '../../routing/route.ts'
import { typedPath } from './file-calls.ts'

export function PathBox({ path }: { path: string }): ReactElement {
  const { t } = useTranslation()
  const [typed, setTyped] = useState<string | null>(null)
  return (
    <form
      className="picker path-box"
      onSubmit={(event) => {
        event.preventDefault()
        if (typed) navigate({ path: typedPath(path, typed) }, 'push')
        setTyped(null)
      }}
    >
      <FolderOpen size={14} aria-hidden />
      <input
        aria-label={t('files.path')}
        spellCheck={false}
        value={typed ?? path}
        onChange={(event) => setTyped(event.target.value)}
        onBlur={() => setTyped(null)}
      />
    </form>
  )
}
