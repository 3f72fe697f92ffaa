import { useMutation } from '@tanstack/react-query'
import { type ReactElement, useState } from 'react'
import { Form } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { client, type Inputs } from '../../backend/client.ts'
import { shortcutOf } from '../../shared/commands/shortcuts.ts'
import { FormFailure } from '../../shared/failures/form-failure.tsx'
import { Field } from '../../shared/form-dialog.tsx'
import { Banner } from '../../ui/content/notice.tsx'
import { Button } from '../../ui/controls/button.tsx'
import { Choice } from '../../ui/controls/controls.tsx'

type Template = NonNullable<Inputs['frida']['load']['template']>

const EXAMPLES = {
  module: 'libc.so',
  export: 'open',
  argumentCount: '4',
  query: 'com.example',
  className: 'java.io.File',
  method: 'exists',
}
type Option = keyof typeof EXAMPLES

const OPTIONAL: readonly Option[] = ['query', 'argumentCount']

const OPTIONS: Record<Template, readonly Option[]> = {
  'enumerate-modules': [],
  'enumerate-exports': ['module', 'query'],
  'enumerate-threads': [],
  'enumerate-java-classes': ['query'],
  'trace-native': ['module', 'export', 'argumentCount'],
  'trace-java': ['className', 'method'],
}

const STARTER = `rpc.exports = {
  add: (a, b) => a + b,
}
send({ pid: Process.id })
`
const DRAFT = 'droiddeck.frida.draft'

function optionsIn(form: FormData): Record<string, string | number> {
  const given = [...form].map(([name, value]) => [name, String(value).trim()]).filter(([, value]) => value)
  return Object.fromEntries(given.map(([name, value]) => [name, name === 'argumentCount' ? Number(value) : value]))
}

interface LoadFormProps {
  sessionId: string
  /** It keeps what was typed, for the next try. */
  isHidden: boolean
  mayWrite: boolean
  onLoaded(scriptId: string): void
}

export function LoadForm({ sessionId, isHidden, mayWrite, onLoaded }: LoadFormProps): ReactElement {
  const { t } = useTranslation()
  const [kind, setKind] = useState<Template | 'source'>('enumerate-modules')
  const load = useMutation({
    mutationFn: (form: HTMLFormElement) =>
      client.frida.load.mutate(
        kind === 'source'
          ? { sessionId, source: String(new FormData(form).get('source')) }
          : { sessionId, template: kind, options: optionsIn(new FormData(form)) },
      ),
    onSuccess: ({ scriptId }) => onLoaded(scriptId),
  })
  const kinds = [...(Object.keys(OPTIONS) as Template[]), 'source' as const]
  const editor = mayWrite ? (
    <textarea
      name="source"
      aria-label={t('frida.source')}
      required
      spellCheck={false}
      // A script outlives the session that a crash ends. It may hold secrets, so it goes with the browser's tab.
      defaultValue={sessionStorage.getItem(DRAFT) ?? STARTER}
      onChange={({ target }) => sessionStorage.setItem(DRAFT, target.value)}
      onKeyDown={(event) => {
        if (shortcutOf('frida', event) === 'load') event.currentTarget.form?.requestSubmit()
      }}
    />
  ) : (
    <Banner tone="info">{t('frida.needsFull')}</Banner>
  )
  return (
    <Form
      className={isHidden ? 'load-form hidden' : 'load-form'}
      onSubmit={(event) => {
        event.preventDefault()
        if (!load.isPending) load.mutate(event.currentTarget)
      }}
    >
      <div className="actions">
        <Choice
          label={t('frida.script')}
          value={kind}
          options={kinds.map((one) => [one, one === 'source' ? t('frida.ownScript') : one])}
          onChange={(one) => {
            setKind(one)
            load.reset()
          }}
        />
        <span className="details">{t(`frida.templates.${kind}`)}</span>
      </div>
      {kind === 'source'
        ? editor
        : OPTIONS[kind].map((option) => (
            <Field
              key={option}
              name={option}
              isRequired={!OPTIONAL.includes(option)}
              label={t(`frida.options.${option}.label`)}
              hint={t(`frida.options.${option}.hint`)}
              placeholder={option === 'query' && kind === 'enumerate-exports' ? EXAMPLES.export : EXAMPLES[option]}
            />
          ))}
      <FormFailure error={load.error} form={load.variables} />
      <div className="actions">
        <Button type="submit" variant="primary" isDisabled={kind === 'source' && !mayWrite} isPending={load.isPending}>
          {t(load.isPending ? 'common.working' : 'frida.load')}
        </Button>
      </div>
    </Form>
  )
}
