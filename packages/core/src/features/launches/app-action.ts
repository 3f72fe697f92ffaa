// How a call of adb_app reads in a prompt and in the ledger.
import type { Message } from '@droiddeck/messages'
import type { Action } from '../../kernel/ledger/operation.ts'
import { permissionName } from '../apps/index.ts'
import type { AppInput } from './app-input.ts'
import { messages } from './messages.ts'

const URL_SCHEME = /^[a-z][a-z\d+.-]{0,63}:/i

/** A URL may hold a secret anywhere, so others learn only its scheme. */
function openUrlAction(url: string, { package: name, activity, user, display }: AppInput): Action {
  const summaryWith = (shown: string): Message =>
    name ? messages.openUrlIn({ url: shown, package: name }) : messages.openUrl({ url: shown })
  const scheme = URL_SCHEME.exec(url)?.[0]
  // The caller's own summary is stored too, so it leaves out where a sign-in link carries its secret.
  const withoutCredentials = url.replace(/\/\/[^/?#]*@/, '//…@').replace(/([?#]).+/s, '$1…')
  return {
    name: 'open-url',
    params: { scheme: scheme?.slice(0, -1), package: name, activity, user, display },
    summary: summaryWith(withoutCredentials),
    redactedSummary: summaryWith(`${scheme ?? ''}…`),
  }
}

function summaryOf(operation: AppInput['operation'], name: string, permission: string): Message {
  switch (operation) {
    case 'list':
      return name ? messages.listAppsNamed({ package: name }) : messages.listApps()
    case 'processes':
      return name ? messages.listProcessesOf({ package: name }) : messages.listProcesses()
    case 'info':
      return messages.lookAt({ package: name })
    case 'grant':
    case 'revoke':
      return messages[operation]({ permission, package: name })
    default:
      return messages[operation]({ package: name })
  }
}

export function appAction(input: AppInput): Action {
  if (input.url) return openUrlAction(input.url, input)
  const { operation, package: name, activity, user, display } = input
  const permission = input.permission && permissionName(input.permission)
  return {
    name: operation,
    params: { package: name, activity, permission, user, display },
    summary: summaryOf(operation, name ?? '', permission ?? ''),
  }
}
