import type { ReactNode } from 'react';
import { MicrophoneCheck } from '../recording/microphone-check.tsx';
import { Section } from '../shared/section.tsx';
import { useText } from './messages.ts';

export function Microphone(): ReactNode {
  const t = useText();
  return (
    <Section title={t('recording')}>
      <MicrophoneCheck />
    </Section>
  );
}
