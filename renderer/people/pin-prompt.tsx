import { Chip, Group } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useRef, useState } from 'react';
import { api, trpc } from '../shared/api.ts';
import { Dialog } from '../shared/dialog.tsx';
import { SecretField } from '../shared/secret-field.tsx';
import { useText } from './messages.ts';
import { answerPinRequest, type Role, usePinRequest } from './pin-request.ts';

/** Above any other dialog, since that may be what asked. */
const LAYER = 350;

export function PinPrompt(): ReactNode {
  const role = usePinRequest((request) => request.role);
  const { data: people = [] } = useQuery(trpc.people.list.queryOptions());
  const names = people.filter((person) => role === 'reviewer' || person.role === role).map(({ name }) => name);
  return role && <SignIn role={role} names={names} />;
}

function SignIn({ role, names }: { role: Role; names: string[] }): ReactNode {
  const t = useText();
  const field = useRef<HTMLInputElement>(null);
  const [chosen, choose] = useState<string>();
  const [pin, setPin] = useState('');
  const name = names.length === 1 ? names[0] : chosen;

  const signIn = async (): Promise<void> => {
    setPin('');
    await api.people.signIn.mutate({ name: name ?? '', pin });
    answerPinRequest(true);
  };

  return (
    <Dialog
      title={t(`${role}Prompt`)}
      confirm={t('signIn')}
      zIndex={LAYER}
      onConfirm={signIn}
      onClose={() => answerPinRequest(false)}
    >
      <Group
        gap="xs"
        role="radiogroup"
        aria-label={t('name')}
        onKeyDown={({ key }) => /^\d$/.test(key) && field.current?.focus()}
      >
        {names.map((person, index) => (
          <Chip
            key={person}
            type="radio"
            name="person"
            required
            size="xl"
            styles={{ label: { height: 44, fontSize: 'var(--mantine-font-size-lg)' } }}
            radius="md"
            checked={person === name}
            data-autofocus={(!name && index === 0) || undefined}
            onChange={() => choose(person)}
            // The arrow keys also click, and must be able to pass over a name.
            onClick={({ detail }) => detail > 0 && field.current?.focus()}
          >
            {person}
          </Chip>
        ))}
      </Group>
      <SecretField
        inputMode="numeric"
        ref={field}
        label={t('pin')}
        required
        data-autofocus={name && true}
        value={pin}
        onChange={({ target }) => setPin(target.value)}
      />
    </Dialog>
  );
}
