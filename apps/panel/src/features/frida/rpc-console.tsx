import { useMutation } from '@tanstack/react-query'
import { type ReactElement, useRef, useState } from 'react'
import { Form } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { client } from '../../backend/client.ts'
import { failureOf } from '../../backend/failure.ts'
import { messageText } from '../../i18n/backend-words.ts'
import { formFailureText } from '../../shared/failures/form-failure.tsx'
import { Field } from '../../shared/form-dialog.tsx'
import { Revealed } from '../../ui/content/revealed.tsx'
import { Button } from '../../ui/controls/button.tsx'
import { parseArgs } from './json-args.ts'

const KEPT_CALLS = 20
const SHOWN_CHARS = 20_000

interface Call {
  number: number
  call: string
  answer: string
  outcome: 'returned' | 'threw' | 'failed'
}

export function RpcConsole({ scriptId, isDisabled }: { scriptId: string; isDisabled: boolean }): ReactElement {
  const { t } = useTranslation()
  const [calls, setCalls] = useState<readonly Call[]>([])
  const count = useRef(0)
  const { mutate, isPending } = useMutation({
    async mutationFn(form: HTMLFormElement): Promise<void> {
      const values = new FormData(form)
      const exportName = String(values.get('exportName')).trim()
      const args = String(values.get('args'))
      const add = (answer: string, outcome: Call['outcome']): void => {
        const call = { number: ++count.current, call: `${exportName}(${args})`, answer, outcome }
        setCalls((earlier) => [call, ...earlier].slice(0, KEPT_CALLS))
      }
      try {
        const { result } = await client.frida.rpc.mutate({ scriptId, exportName, args: parseArgs(args) })
        add(JSON.stringify(result ?? null), 'returned')
      } catch (error) {
        const { code, message } = failureOf(error)
        if (code === 'SCRIPT_FAILED') add(String(message), 'threw')
        else add(code === 'ARGS_INVALID' ? formFailureText(error, form) : messageText(message), 'failed')
      }
    },
  })
  return (
    <section className="rpc-console" aria-label={t('frida.console')}>
      <Form
        onSubmit={(event) => {
          event.preventDefault()
          if (!isPending) mutate(event.currentTarget)
        }}
      >
        <Field name="exportName" label={t('frida.export')} hint={t('frida.exportHint')} placeholder="add" />
        <Field
          name="args"
          isRequired={false}
          label={t('frida.arguments')}
          hint={t('frida.argumentsHint')}
          placeholder="1, 2"
        />
        <Button type="submit" isDisabled={isDisabled} isPending={isPending}>
          {t(isPending ? 'common.working' : 'frida.call')}
        </Button>
      </Form>
      {calls[0] && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        <ol className="output" aria-label={t('frida.calls')} aria-live="polite" tabIndex={0}>
          {calls.map(({ number, call, answer, outcome }) => (
            <li key={number} data-tone={outcome === 'returned' ? 'send' : 'error'}>
              <span className="details">{call}</span>
              <span>
                <Revealed text={answer.slice(0, SHOWN_CHARS)} />
                {answer.length > SHOWN_CHARS && t('frida.cut', { length: answer.length })}
              </span>
            </li>
          ))}
        </ol>
      )}
    </section>
  )
}
