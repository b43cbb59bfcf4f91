import { Badge, Button, Table, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../shared/api.ts';
import { defineMessages } from '../shared/i18n.ts';
import { Fold, Row, Rows, Section } from '../shared/section.tsx';

/** A check is keyed by the first word of its name. */
const useText = defineMessages('checks', {
  en: {
    title: 'Is everything in order?',
    description:
      'Tries the models, the connected systems, the disk and the stored data, and listens to the microphone for a moment.',
    run: 'Check now',
    technical: 'What was found',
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
    modelAdvice: 'Download it under Models.',
    serverAdvice: 'Look at it in Tools.',
    microphoneAdvice: 'Check its cable, then test it under Recording.',
    diskAdvice: 'Free some space, or keep things for a shorter time under Data.',
    databaseAdvice: 'Restore a backup under Data.',
    backupsAdvice: 'Under Data, back up every day to a folder on another disk.',
    retentionAdvice: 'Data shows what is waiting.',
  },
  de: {
    title: 'Ist alles in Ordnung?',
    description: 'Prüft Modelle, angebundene Systeme, Speicherplatz und Daten, und hört kurz auf das Mikrofon.',
    run: 'Jetzt prüfen',
    technical: 'Was gefunden wurde (englisch)',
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
    modelAdvice: 'Laden Sie es unter „Modelle“ herunter.',
    serverAdvice: 'Sehen Sie unter „Werkzeuge“ nach.',
    microphoneAdvice: 'Prüfen Sie das Kabel, und testen Sie es unter „Aufnahme“.',
    diskAdvice: 'Schaffen Sie Platz, oder verkürzen Sie unter „Daten“ die Fristen.',
    databaseAdvice: 'Stellen Sie unter „Daten“ eine Sicherung wieder her.',
    backupsAdvice: 'Sichern Sie unter „Daten“ täglich in einen Ordner auf einem anderen Laufwerk.',
    retentionAdvice: 'Unter „Daten“ steht, was noch aussteht.',
  },
});

type Kind = 'model' | 'server' | 'microphone' | 'disk' | 'database' | 'backups' | 'retention';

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
          {checks.map(({ name, status }) => {
            const [kind, which] = name.split(' ') as [Kind, string?];
            return (
              <Row key={name} actions={<Badge color={COLORS[status]}>{t(status)}</Badge>}>
                <Text fw={600}>{t(kind, { which })}</Text>
                {status !== 'ok' && <Text c="dimmed">{t(`${kind}Advice`)}</Text>}
              </Row>
            );
          })}
        </Rows>
      )}
      {data && (
        <Fold label={t('technical')}>
          <Table lang="en" data={{ body: checks.map(({ name, message }) => [name, message]) }} />
        </Fold>
      )}
    </Section>
  );
}
