import { Button, Group, Text, Textarea } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconPencil } from '@tabler/icons-react';
import { Fragment, type ReactNode, useState } from 'react';
import type { ApprovalEntry } from '../../main/api/attention-entries.ts';
import { api } from '../shared/api.ts';
import { Dialog } from '../shared/dialog.tsx';
import { useKeys } from '../shared/keys.ts';
import classes from './attention.module.css';
import { useText } from './messages.ts';
import { useView } from './view.ts';

type Arguments = Record<string, unknown>;

function shown(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value, null, 2);
}

/** Exactly what goes to the other system. Given its approval's id, it can be changed before it is approved. */
export function Call({
  call,
  editableId,
}: {
  call: NonNullable<ApprovalEntry['call']>;
  editableId?: string;
}): ReactNode {
  const t = useText();
  const edited = useView(({ edits }) => edits[editableId ?? '']);
  const [isEditing, { open, close }] = useDisclosure();
  useKeys(editableId ? { e: open } : {});
  const values = edited?.masked ?? call.arguments;

  async function save(id: string, typed: Arguments): Promise<void> {
    const masked = await api.attention.previewEdit.mutate({ id, arguments: typed });
    useView.setState(({ edits }) => ({ edits: { ...edits, [id]: { typed, masked } } }));
  }

  return (
    <div className={classes.box}>
      <Group className={classes.boxHead} wrap="nowrap">
        <Text size="sm" flex={1}>
          {t(editableId ? 'willSend' : 'sends')} <b>{call.tool}</b> {edited && t('edited')}
        </Text>
        {editableId && (
          <Button variant="subtle" color="gray" px="sm" leftSection={<IconPencil size={18} />} onClick={open}>
            {t('edit')}
          </Button>
        )}
      </Group>
      <dl className={classes.arguments}>
        {Object.entries(values).map(([name, value]) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd className={classes.literal}>{shown(value)}</dd>
          </Fragment>
        ))}
      </dl>
      {isEditing && editableId && (
        <EditDialog values={edited?.typed ?? values} onClose={close} onSave={(typed) => save(editableId, typed)} />
      )}
    </div>
  );
}

function EditDialog({
  values,
  onSave,
  onClose,
}: {
  values: Arguments;
  onSave: (values: Arguments) => Promise<void>;
  onClose: () => void;
}): ReactNode {
  const t = useText();
  const [texts, setTexts] = useState(() =>
    Object.entries(values).map(([name, value]) => [name, shown(value)] as const),
  );

  function read(name: string, text: string): unknown {
    try {
      return typeof values[name] === 'string' ? text : JSON.parse(text);
    } catch {
      throw { code: 'invalid_request', hint: t('notJson', { name }) };
    }
  }

  return (
    <Dialog
      title={t('editTitle')}
      size="lg"
      onClose={onClose}
      onConfirm={async () => onSave(Object.fromEntries(texts.map(([name, text]) => [name, read(name, text)])))}
    >
      {texts.map(([name, text], index) => (
        <Textarea
          key={name}
          label={name}
          autosize
          maxRows={10}
          value={text}
          onChange={({ target }) => setTexts(texts.with(index, [name, target.value]))}
        />
      ))}
      <Text size="sm" c="dimmed">
        {t('masks')}
      </Text>
    </Dialog>
  );
}
