import { Button, type ButtonProps, Group, Text, TextInput, type TextInputProps } from '@mantine/core';
import { IconFolder } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { Dialog, DialogButton } from '../shared/dialog.tsx';
import { useText } from './messages.ts';

interface FolderFieldProps extends Omit<TextInputProps, 'onChange'> {
  onChange: (folder: string) => void;
}

/** A folder on this workstation. A browser cannot show a dialog that gives its path, so there it is typed. */
export function FolderField({ onChange, ...field }: FolderFieldProps): ReactNode {
  const t = useText();
  const desktop = window.shiftscribe;
  const choose = async (): Promise<void> => {
    const folder = await desktop?.chooseFolder();
    if (folder) onChange(folder);
  };
  return (
    <Group align="end" gap="xs" wrap="nowrap">
      <TextInput flex={1} spellCheck={false} {...field} onChange={({ target }) => onChange(target.value)} />
      {desktop && (
        <Button variant="default" leftSection={<IconFolder size={18} />} onClick={choose}>
          {t('chooseFolder')}
        </Button>
      )}
    </Group>
  );
}

interface FolderButtonProps extends Pick<ButtonProps, 'variant' | 'color'> {
  label: string;
  /** The dialog's, where the button's words are too few. */
  title?: string;
  detail: string;
  dangerous?: boolean;
  /** The folder that is set now, for a dialog that changes one. It may then be left empty. */
  current?: string;
  onConfirm: (folder: string) => Promise<unknown>;
}

/** Asks for a folder, then does something with it. */
export function FolderButton({ variant = 'default', color, ...props }: FolderButtonProps): ReactNode {
  return (
    <DialogButton
      label={props.label}
      variant={variant}
      color={color}
      dialog={(close) => <FolderDialog {...props} onClose={close} />}
    />
  );
}

function FolderDialog(props: FolderButtonProps & { onClose: () => void }): ReactNode {
  const { label, title = label, detail, current, onConfirm, ...dialog } = props;
  const t = useText();
  const [folder, setFolder] = useState(current ?? '');
  return (
    <Dialog title={title} confirm={label} size="lg" onConfirm={() => onConfirm(folder.trim())} {...dialog}>
      <Text c="dimmed">{detail}</Text>
      <FolderField
        label={t('folder')}
        required={current === undefined}
        data-autofocus
        value={folder}
        onChange={setFolder}
      />
    </Dialog>
  );
}
