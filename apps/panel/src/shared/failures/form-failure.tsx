import { t } from 'i18next'
import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import { type Failure, failureOf } from '../../backend/failure.ts'
import { messageText } from '../../i18n/backend-words.ts'
import { Banner } from '../../ui/content/notice.tsx'

/** A field has the name of the argument that it gives. */
function labelOf(form: HTMLFormElement | undefined, name: string): string | null {
  const field = form?.elements.namedItem(name)
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return null
  return field.labels?.[0]?.textContent ?? field.ariaLabel
}

function faultText(fault: Failure['faults'][number], form: HTMLFormElement | undefined): string {
  const problem =
    fault.rule === 'own'
      ? t('form.rules.own', { problem: messageText(fault.message) })
      : t(`form.rules.${fault.rule}`, { limit: 'limit' in fault ? fault.limit : 0 })
  const label = fault.path.map((name) => labelOf(form, name)).findLast(Boolean)
  return label ? t('form.fault', { label, problem }) : problem
}

/** Why a form was refused, by its fields' labels and in no schema's words. */
export function formFailureText(error: unknown, form: HTMLFormElement | undefined): string {
  const { message, faults } = failureOf(error)
  if (faults.length > 0) return [...new Set(faults.map((fault) => faultText(fault, form)))].join(' ')
  const text = messageText(message)
  // A message about one argument has that argument's name as its `field` parameter.
  const field = typeof message === 'string' ? null : message.params.field
  return typeof field === 'string' ? text.replace(field, () => labelOf(form, field) ?? field) : text
}

interface FormFailureProps {
  error: unknown
  /** The form that was submitted. */
  form: HTMLFormElement | undefined
}

export function FormFailure({ error, form }: FormFailureProps): ReactElement | null {
  // The hook draws the text again when the language changes.
  useTranslation()
  return error ? <Banner tone="error">{formFailureText(error, form)}</Banner> : null
}
