import { Radio, SimpleGrid } from '@mantine/core';
import type { ReactNode } from 'react';
import { Section } from '../shared/section.tsx';
import { Choice } from './choice.tsx';
import { useText } from './messages.ts';
import { useChangeSettings, useSettings } from './use-settings.ts';

export function AudioKept(): ReactNode {
  const t = useText();
  const change = useChangeSettings();
  const value = useSettings().store_audio ? 'audioOn' : 'audioOff';
  return (
    <Section title={t('audio')}>
      <Radio.Group
        aria-label={t('audio')}
        value={value}
        onChange={(chosen) => change({ store_audio: chosen === 'audioOn' })}
      >
        <SimpleGrid cols={2}>
          {(['audioOff', 'audioOn'] as const).map((choice) => (
            <Choice key={choice} value={choice} title={t(choice)}>
              {t(`${choice}Detail`)}
            </Choice>
          ))}
        </SimpleGrid>
      </Radio.Group>
    </Section>
  );
}
