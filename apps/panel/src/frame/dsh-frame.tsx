import { KeyRound } from 'lucide-react'
import { type ReactElement, useActionState, useLayoutEffect } from 'react'
import { Input, Label, TextField } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { useDshStatus } from '../backend/dsh-status.ts'
import { adoptLink } from '../backend/token.ts'
import { messageText } from '../i18n/backend-words.ts'
import { useIsDark } from '../shared/theme.ts'
import { Banner, EmptyState } from '../ui/content/notice.tsx'
import { Button } from '../ui/controls/button.tsx'
import { App } from './app.tsx'
import './dsh-frame.css'

/** A pasted link serves a page at another address than the link's, such as localhost or a tunnel. */
function SignIn(): ReactElement {
  const { t } = useTranslation()
  const [hasFailed, submit, isPending] = useActionState(async (_: boolean, form: FormData) => {
    const isSignedIn = await adoptLink(String(form.get('link')).trim()).catch(() => false)
    if (isSignedIn) location.reload()
    return !isSignedIn
  }, false)
  const form = (
    <form action={submit} className="sign-in">
      <TextField name="link" className="field" autoComplete="off" isRequired>
        <Label>{t('dsh.link')}</Label>
        <Input />
      </TextField>
      <Button type="submit" variant="primary" isPending={isPending}>
        {t('dsh.submit')}
      </Button>
    </form>
  )
  return (
    <main className="frame">
      {hasFailed && <Banner tone="error">{t('dsh.wrongLink')}</Banner>}
      <EmptyState icon={KeyRound} title={t('dsh.signInTitle')} actions={form}>
        {t('dsh.signIn')}
      </EmptyState>
    </main>
  )
}

/** The panel as DSH serves it: behind a sign-in, and below whatever is wrong with the DSH profile. */
export function DshFrame(): ReactElement | null {
  // The faults are drawn again when the language changes.
  useTranslation()
  const status = useDshStatus()
  const isDark = useIsDark()
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = isDark ? 'dark' : 'light'
  }, [isDark])
  if (!status) return null
  if (!status.isSignedIn) return <SignIn />
  return (
    <div className="dsh-frame">
      {status.faults.map((fault) => (
        <Banner key={fault.english} tone="error">
          {messageText(fault)}
        </Banner>
      ))}
      <App />
    </div>
  )
}
