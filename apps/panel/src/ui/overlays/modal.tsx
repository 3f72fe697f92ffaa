import type { ReactElement, ReactNode } from 'react'
import { Modal as AriaModal, Dialog, ModalOverlay } from 'react-aria-components'

interface ModalProps {
  className?: string
  /** Names a dialog that has no heading. */
  label?: string
  children: ReactNode
  onClose(): void
}

export function Modal({ className = '', label, children, onClose }: ModalProps): ReactElement {
  return (
    <ModalOverlay className="backdrop" isOpen isDismissable onOpenChange={() => onClose()}>
      <AriaModal className={`modal ${className}`}>
        <Dialog aria-label={label}>{children}</Dialog>
      </AriaModal>
    </ModalOverlay>
  )
}
