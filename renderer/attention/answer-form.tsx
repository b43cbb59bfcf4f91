import { Button, Group, TextInput } from '@mantine/core';
import { type FormEvent, type ReactNode, useState } from 'react';
import type { QuestionEntry } from '../../main/api/attention-entries.ts';
import { useCommonText } from '../shared/messages.ts';
import { useText } from './messages.ts';
import { askedField } from './rows.ts';

export function AnswerForm({
  question,
  onAnswer,
}: {
  question: QuestionEntry;
  onAnswer: (text: string) => void;
}): ReactNode {
  const t = useText();
  const common = useCommonText();
  const { options = [], allow_free_text, max_length = 4096 } = question;
  const [text, setText] = useState('');
  const field = askedField(question);

  function submit(event: FormEvent): void {
    event.preventDefault();
    if (text.trim()) onAnswer(text);
  }

  return (
    <>
      {options.length > 0 && (
        <Group gap="xs">
          {options.map((option, index) => (
            <Button key={index} variant="light" onClick={() => onAnswer(option)}>
              {option}
            </Button>
          ))}
        </Group>
      )}
      {allow_free_text && (
        <Group component="form" align="end" gap="xs" onSubmit={submit}>
          <TextInput
            flex={1}
            label={field ? common(field) : t('yourAnswer')}
            maxLength={max_length}
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
          <Button type="submit" disabled={!text.trim()}>
            {t('answer')}
          </Button>
        </Group>
      )}
    </>
  );
}
