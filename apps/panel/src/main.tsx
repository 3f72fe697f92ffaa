import './ui/kit.css'
import { createRoot } from 'react-dom/client'
import { adoptToken, onTokenStored } from './backend/token.ts'
import { isInDsh, isServedByDsh, listenToDsh, lookInUrl } from './dsh/dsh-page.ts'
import { App } from './frame/app.tsx'
import { DshFrame } from './frame/dsh-frame.tsx'
import { keepFocus } from './frame/keep-focus.ts'
import { chooseLanguage, loadLanguage } from './frame/languages/language.ts'
import { restoreLastRoute } from './routing/route.ts'
import { chooseTheme } from './shared/theme.ts'
import { guardAgainstSecondPress } from './ui/input/second-press.ts'

// A new link pasted over the old one differs only in its fragment, which does not reload the page.
addEventListener('hashchange', () => void adoptToken().then((isNew) => isNew && location.reload()))
// A file that misses a drop area would otherwise take the page's place.
for (const type of ['dragover', 'drop'] as const) {
  addEventListener(type, (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault())
}
// The sign-in link opens in another window than DSH's tab.
if (isServedByDsh) onTokenStored(() => location.reload())
if (isInDsh) {
  listenToDsh()
  restoreLastRoute()
} else if (lookInUrl) {
  // DSH's tab has opened this window.
  chooseTheme(lookInUrl.theme)
  chooseLanguage(lookInUrl.language)
  history.replaceState(null, '', location.pathname + location.search)
}
// The guard listens first, so that a key that it swallows is not routed.
guardAgainstSecondPress()
keepFocus()
await Promise.all([adoptToken(), loadLanguage()])
createRoot(document.getElementById('root') as HTMLElement).render(isServedByDsh ? <DshFrame /> : <App />)
