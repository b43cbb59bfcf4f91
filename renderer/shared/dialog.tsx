import { Button, type ButtonProps, Group, Modal, type ModalProps, Stack } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import type { FormEvent, ReactNode } from 'react';
import { useCommonText } from './messages.ts';
import { FailureAlert } from './states.tsx';

interface DialogProps extends Pick<ModalProps, 'size' | 'onClose' | 'children' | 'zIndex'> {
  title: string;
  /** The words on its button. "Save" unless given. */
  confirm?: string;
  /** It cannot be undone. */
  dangerous?: boolean;
  /** The dialog closes when this succeeds, and shows the failure when it does not. */
  onConfirm: () => Promise<unknown>;
}

/** A small form over the page. It is open while it is mounted, so its fields start afresh each time. */
export function Dialog({ confirm, dangerous, onConfirm, children, ...modal }: DialogProps): ReactNode {
  const t = useCommonText();
  const sending = useMutation({ mutationFn: onConfirm, onSuccess: modal.onClose, meta: { showsFailure: true } });
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    // React hands a portal's events on to the form that opened it.
    event.stopPropagation();
    if (!sending.isPending) sending.mutate();
  };
  return (
    <Modal
      opened
      padding="lg"
      closeOnClickOutside={false}
      // Escape is then meant for the PIN prompt above.
      closeOnEscape={!sending.isPending}
      closeButtonProps={{ 'aria-label': t('close') }}
      styles={{ title: { fontWeight: 620, fontSize: 'var(--mantine-font-size-lg)' } }}
      {...modal}
    >
      <Stack component="form" onSubmit={submit}>
        {children}
        <FormFooter error={sending.error}>
          <Button variant="default" onClick={modal.onClose}>
            {t('cancel')}
          </Button>
          <Button type="submit" color={dangerous ? 'red' : undefined} loading={sending.isPending}>
            {confirm ?? t('save')}
          </Button>
        </FormFooter>
      </Stack>
    </Modal>
  );
}

/** A form's buttons and its failure, in view however long the form is. */
export function FormFooter({ error, children }: { error: unknown; children: ReactNode }): ReactNode {
  return (
    <Stack
      pos="sticky"
      bottom={0}
      mb={-20}
      pt={12}
      pb={20}
      bg="var(--mantine-color-body)"
      style={{ zIndex: 2, borderTop: 'var(--line)' }}
    >
      <FailureAlert error={error} />
      <Group justify="end" gap="xs">
        {children}
      </Group>
    </Stack>
  );
}

interface DialogButtonProps extends ButtonProps {
  label: string;
  dialog: (close: () => void) => ReactNode;
}

export function DialogButton({ label, dialog, ...button }: DialogButtonProps): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button variant="default" onClick={open} {...button}>
        {label}
      </Button>
      {opened && dialog(close)}
    </>
  );
}

/** A quiet button for what cannot be undone. It asks first, and `children` say what will happen. */
export function ConfirmButton({ label, ...dialog }: Omit<DialogProps, 'onClose'> & { label: string }): ReactNode {
  return (
    <DialogButton
      label={label}
      variant="subtle"
      color="gray"
      dialog={(close) => <Dialog dangerous confirm={label} onClose={close} {...dialog} />}
    />
  );
}
