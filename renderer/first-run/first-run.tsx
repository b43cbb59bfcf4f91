import { Alert, Button, Group, Stack, Stepper, Text } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { type FormEvent, type ReactNode, Suspense, useState } from 'react';
import { People } from '../people/people.tsx';
import { AudioKept } from '../settings/audio-kept.tsx';
import { Retention } from '../settings/data/retention.tsx';
import { StartAtLogin } from '../settings/general.tsx';
import { Microphone } from '../settings/microphone.tsx';
import { Models } from '../settings/models/models.tsx';
import Notice from '../settings/notice/notice.tsx';
import { SiteFields, useSiteForm } from '../settings/sites/site-form.tsx';
import { useSettings } from '../settings/use-settings.ts';
import { trpc } from '../shared/api.ts';
import { HourlyEvaluation } from '../shared/hourly-evaluation.tsx';
import { useLanguage } from '../shared/i18n.ts';
import { useCommonText } from '../shared/messages.ts';
import { Page } from '../shared/page.tsx';
import { FailureAlert, Loading } from '../shared/states.tsx';
import { Preferences } from '../shell/preferences.tsx';
import classes from './first-run.module.css';
import { useText } from './messages.ts';

const STEPS = ['site', 'keeping', 'equipment', 'people', 'notice'] as const;
const SITE_FORM = 'first-site';

/** Settings' own parts, a few at a time. Each saves as it goes, so leaving early loses nothing. */
export default function FirstRun(): ReactNode {
  const t = useText();
  const common = useCommonText();
  const [index, goTo] = useState(0);
  const end = useMutation(trpc.firstRun.end.mutationOptions());
  const step = STEPS[index]!;
  const onward = {
    site: { type: 'submit', form: SITE_FORM, children: t('next') },
    notice: { onClick: () => end.mutate(), children: t('finish') },
  } as const;

  return (
    <div className={classes.layout}>
      <nav className={classes.steps} aria-label={t('steps')}>
        <Group gap="xs">
          <img src="/icon.svg" alt="" width={32} height={32} />
          <Text fw={650} size="lg">
            Shiftscribe
          </Text>
        </Group>
        <Stepper orientation="vertical" size="sm" active={index} onStepClick={goTo} allowNextStepsSelect={false}>
          {STEPS.map((name) => (
            <Stepper.Step
              key={name}
              label={t(name)}
              aria-current={name === step ? 'step' : undefined}
              styles={{ stepBody: { marginTop: 11 } }}
            />
          ))}
        </Stepper>
        <Group gap={4} mt="auto">
          <Preferences />
        </Group>
      </nav>
      <main key={step} className={classes.main} tabIndex={step === 'notice' ? 0 : undefined}>
        <Suspense fallback={<Loading />}>
          {step === 'notice' ? (
            <Notice back="" />
          ) : (
            <Page title={t(`${step}Title`)} description={t(`${step}Detail`)}>
              <StepContent step={step} onSiteSaved={() => goTo(1)} />
            </Page>
          )}
        </Suspense>
      </main>
      <footer className={classes.footer}>
        {step !== 'notice' && (
          <Button variant="subtle" color="gray" ml={-22} onClick={() => end.mutate()}>
            {t('skip')}
          </Button>
        )}
        <Group gap="xs" ml="auto">
          {index > 0 && (
            <Button variant="default" onClick={() => goTo(index - 1)}>
              {common('back')}
            </Button>
          )}
          {step === 'site' || step === 'notice' ? (
            <Button key={step} {...onward[step]} />
          ) : (
            <Button onClick={() => goTo(index + 1)}>{t('next')}</Button>
          )}
        </Group>
      </footer>
    </div>
  );
}

function StepContent({ step, onSiteSaved }: { step: (typeof STEPS)[number]; onSiteSaved: () => void }): ReactNode {
  const t = useText();
  // The shifts that are offered are named in the reader's language.
  const language = useLanguage();
  if (step === 'site') return <FirstSite key={language} onSaved={onSiteSaved} />;
  if (step === 'keeping') {
    return (
      <>
        <AudioKept />
        <Retention nothingStored />
      </>
    );
  }
  if (step === 'equipment')
    return (
      <>
        <Models />
        <Microphone />
      </>
    );
  return (
    <>
      <People />
      <HourlyEvaluation>
        <Alert color="green" role="status" icon={<IconCheck />} title={t('evaluationOn')} />
      </HourlyEvaluation>
      <StartAtLogin />
    </>
  );
}

function FirstSite({ onSaved }: { onSaved: () => void }): ReactNode {
  const form = useSiteForm(useSettings().sites[0]);
  const save = useMutation({
    mutationFn: () => form.save({ first_run: 'begun' }),
    onSuccess: onSaved,
    meta: { showsFailure: true },
  });
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (!save.isPending) save.mutate();
  };
  return (
    <Stack component="form" id={SITE_FORM} maw={760} onSubmit={submit}>
      <SiteFields form={form} mayRename />
      <FailureAlert error={save.error} />
    </Stack>
  );
}
