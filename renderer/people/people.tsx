import { Alert, Text } from '@mantine/core';
import { IconLockOpen, IconPlus } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, trpc } from '../shared/api.ts';
import { ConfirmButton, DialogButton } from '../shared/dialog.tsx';
import { Row, Rows, Section } from '../shared/section.tsx';
import { useText } from './messages.ts';
import { PersonDialog } from './person-dialog.tsx';

export function People(): ReactNode {
  const t = useText();
  const { data: people } = useQuery(trpc.people.list.queryOptions());
  if (!people) return null;
  const administrators = people.filter(({ role }) => role === 'administrator');
  const isNeeded = (id: string): boolean => administrators.length === 1 && administrators[0]?.id === id;

  const add = (
    <DialogButton
      label={t('add')}
      leftSection={<IconPlus size={18} />}
      dialog={(close) => <PersonDialog first={!people.length} onClose={close} />}
    />
  );
  return (
    <Section title={t('title')} description={t('description')} actions={add}>
      {people.length === 0 ? (
        <Alert color="gray" role="note" icon={<IconLockOpen />}>
          {t('open')}
        </Alert>
      ) : (
        <Rows>
          {people.map((person) => (
            <Row
              key={person.id}
              actions={
                <>
                  {isNeeded(person.id) ? <TurnPinsOff /> : <RemovePerson name={person.name} />}
                  <DialogButton
                    label={t('edit')}
                    dialog={(close) => <PersonDialog person={person} onClose={close} />}
                  />
                </>
              }
            >
              <Text fw={600}>{person.name}</Text>
              <Text c="dimmed">{t(person.role)}</Text>
            </Row>
          ))}
        </Rows>
      )}
    </Section>
  );
}

function RemovePerson({ name }: { name: string }): ReactNode {
  const t = useText();
  return (
    <ConfirmButton
      label={t('remove')}
      title={t('removeTitle', { name })}
      onConfirm={() => api.people.remove.mutate({ name })}
    >
      {t('removeDetail')}
    </ConfirmButton>
  );
}

function TurnPinsOff(): ReactNode {
  const t = useText();
  return (
    <ConfirmButton label={t('turnOff')} title={t('turnOff')} onConfirm={() => api.people.removeEveryone.mutate()}>
      {t('turnOffDetail')}
    </ConfirmButton>
  );
}
