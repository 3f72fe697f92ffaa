import { useMutation } from '@tanstack/react-query'
import { type ReactElement, type ReactNode, useEffect, useRef } from 'react'
import { FieldError, Form, Heading, Input, Label, Text, TextField, type TextFieldProps } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { Button } from '../ui/controls/button.tsx'
import { Modal } from '../ui/overlays/modal.tsx'
import { FormFailure } from './failures/form-failure.tsx'

interface FormDialogProps {
  title: string
  submitLabel: string
  busyLabel?: string
  /** Cancel gets the focus, so that a stray Enter loses nothing. */
  isDestructive?: boolean
  children: ReactNode
  /** Closing the dialog aborts the signal. A failure is shown in the dialog, which stays open. */
  onSubmit(field: (name: string) => string, signal: AbortSignal): Promise<void>
  /** What to show for a failure that the dialog has a remedy for, in place of its message. */
  remedy?(error: unknown, forget: () => void): ReactNode
  onClose(): void
}

export function FormDialog({
  title,
  submitLabel,
  busyLabel,
  isDestructive,
  children,
  onSubmit,
  remedy,
  onClose,
}: FormDialogProps): ReactElement {
  const { t } = useTranslation()
  const running = useRef<AbortController>(null)
  useEffect(() => () => running.current?.abort(), [])
  const submission = useMutation({
    // A form may hold a pairing code, which is not to linger in the cache.
    gcTime: 0,
    mutationFn: (form: HTMLFormElement) => {
      const values = new FormData(form)
      running.current = new AbortController()
      return onSubmit((name) => String(values.get(name) ?? '').trim(), running.current.signal)
    },
  })
  return (
    <Modal onClose={onClose}>
      <Form
        onSubmit={(event) => {
          event.preventDefault()
          if (!submission.isPending) submission.mutate(event.currentTarget)
        }}
      >
        <Heading slot="title">{title}</Heading>
        {children}
        {remedy?.(submission.error, submission.reset) || (
          <FormFailure error={submission.error} form={submission.variables} />
        )}
        <div className="actions">
          <Button autoFocus={isDestructive} onPress={onClose}>
            {t('common.cancel')}
          </Button>
          <Button type="submit" variant={isDestructive ? 'danger' : 'primary'} isPending={submission.isPending}>
            {submission.isPending ? (busyLabel ?? t('common.working')) : submitLabel}
          </Button>
        </div>
      </Form>
    </Modal>
  )
}

interface FieldProps extends TextFieldProps {
  label: string
  hint: string
  placeholder: string
}

export function Field({ label, hint, placeholder, ...props }: FieldProps): ReactElement {
  const { t } = useTranslation()
  return (
    <TextField className="field" isRequired autoComplete="off" {...props}>
      <Label>{label}</Label>
      <Input placeholder={placeholder} spellCheck={false} />
      <Text slot="description">{hint}</Text>
      <FieldError className="field-error">
        {/* The browser's own message is in the browser's language. */}
        {({ validationDetails, defaultChildren }) =>
          validationDetails.valueMissing
            ? t('form.fault', { label, problem: t('form.rules.required') })
            : defaultChildren
        }
      </FieldError>
    </TextField>
  )
}
