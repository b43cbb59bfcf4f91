import { Badge, Button, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../shared/api.ts';
import { defineMessages } from '../shared/i18n.ts';
import { Row, Rows, Section } from '../shared/section.tsx';

/** A check is keyed by the first word of its name. */
const useText = defineMessages('checks', {
  en: {
    title: 'Is everything in order?',
    description:
      'Tries the models, the connected systems, the disk and the stored data, and listens to the microphone for a moment.',
    run: 'Check now',
    ok: 'In order',
    warning: 'Needs a look',
    failed: 'Not working',
    model: 'Model {{which}}',
    server: 'System {{which}}',
    microphone: 'Microphone',
    disk: 'Disk space',
    database: 'Stored data',
    backups: 'Backups',
    retention: 'Retention and erasure',
  },
  de: {
    title: 'Ist alles in Ordnung?',
    description: 'Prüft Modelle, angebundene Systeme, Speicherplatz und Daten, und hört kurz auf das Mikrofon.',
    run: 'Jetzt prüfen',
    ok: 'In Ordnung',
    warning: 'Bitte ansehen',
    failed: 'Gestört',
    model: 'Modell {{which}}',
    server: 'System {{which}}',
    microphone: 'Mikrofon',
    disk: 'Speicherplatz',
    database: 'Gespeicherte Daten',
    backups: 'Sicherungen',
    retention: 'Aufbewahrung und Löschung',
  },
});

/** Worst first. */
const COLORS = { failed: 'red', warning: 'orange', ok: 'green' };

export function Checks(): ReactNode {
  const t = useText();
  const { mutate, data, isPending } = useMutation(trpc.doctor.examine.mutationOptions());
  const checks = Object.keys(COLORS).flatMap((status) => data?.checks.filter((check) => check.status === status) ?? []);
  const actions = (
    <Button loading={isPending} onClick={() => mutate()}>
      {t('run')}
    </Button>
  );
  return (
    <Section title={t('title')} description={t('description')} actions={actions}>
      {data && (
        <Rows>
          {checks.map(({ name, status, message }) => {
            const [kind, which] = name.split(' ');
            return (
              <Row key={name} actions={<Badge color={COLORS[status]}>{t(status)}</Badge>}>
                <Text fw={600}>{t(kind as Parameters<typeof t>[0], { which })}</Text>
                <Text c="dimmed" lang="en">
                  {message}
                </Text>
              </Row>
            );
          })}
        </Rows>
      )}
    </Section>
  );
}
