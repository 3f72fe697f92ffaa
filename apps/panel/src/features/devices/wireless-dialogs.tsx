import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import { client } from '../../backend/client.ts'
import { closeDialog, openDialog, type WirelessStep } from '../../shared/commands/open-dialog.ts'
import { Field, FormDialog } from '../../shared/form-dialog.tsx'
import { selectDevice } from './use-devices.ts'

export default function WirelessDialogs({ step }: { step: WirelessStep }): ReactElement {
  const { t: connect } = useTranslation('translation', { keyPrefix: 'devices.connectDialog' })
  const { t: pair } = useTranslation('translation', { keyPrefix: 'devices.pairDialog' })

  if (step.kind === 'pair') {
    return (
      <FormDialog
        key="pair"
        title={pair('title')}
        submitLabel={pair('submit')}
        busyLabel={pair('busy')}
        onClose={closeDialog}
        onSubmit={async (field, signal) => {
          // The backend would ask for a port argument, for which this form has no field.
          if (!/:\d+$/.test(field('host'))) throw new Error(pair('needsPort'))
          const { address } = await client.devices.pair.mutate({ host: field('host'), code: field('code') }, { signal })
          openDialog({ kind: 'connect', pairedHost: address.replace(/\d+$/, '') })
        }}
      >
        <p>{pair('intro')}</p>
        <Field
          name="host"
          label={pair('address')}
          hint={pair('addressHint')}
          placeholder="192.168.1.20:37099"
          autoFocus
        />
        <Field name="code" label={pair('code')} hint={pair('codeHint')} placeholder="123456" inputMode="numeric" />
      </FormDialog>
    )
  }
  return (
    <FormDialog
      key="connect"
      title={connect('title')}
      submitLabel={connect('submit')}
      busyLabel={connect('busy')}
      onClose={closeDialog}
      onSubmit={async (field, signal) => {
        selectDevice((await client.devices.connect.mutate({ host: field('host') }, { signal })).serial)
        closeDialog()
      }}
    >
      <p>{connect(step.pairedHost ? 'paired' : 'intro')}</p>
      <Field
        name="host"
        label={connect('address')}
        hint={connect('addressHint')}
        placeholder="192.168.1.20:5555"
        defaultValue={step.pairedHost}
        autoFocus
      />
    </FormDialog>
  )
}
