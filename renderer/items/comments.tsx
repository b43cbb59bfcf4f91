import { Button, Group, Text, Textarea } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type FormEvent, type ReactNode, useState } from 'react';
import type { ItemDetail } from '../../main/api/item-views.ts';
import { trpc } from '../shared/api.ts';
import { useFormat } from '../shared/format.ts';
import { Row, Rows, Section } from '../shared/section.tsx';
import { useText } from './messages.ts';

export function Comments({ item: { id, comments } }: { item: ItemDetail }): ReactNode {
  const t = useText();
  const format = useFormat();
  const [text, setText] = useState('');
  const comment = useMutation(trpc.items.comment.mutationOptions({ onSuccess: () => setText('') }));
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    comment.mutate({ id, text });
  };
  return (
    <Section title={t('comments')}>
      {comments.length > 0 && (
        <Rows>
          {comments.map((earlier) => (
            <Row key={earlier.id}>
              <Text size="sm" c="dimmed">
                {earlier.author} · {format.dateTime(earlier.created_at)}
              </Text>
              <Text style={{ whiteSpace: 'pre-line' }}>{earlier.text}</Text>
            </Row>
          ))}
        </Rows>
      )}
      <Group component="form" onSubmit={submit} align="end" gap="xs" className="no-print">
        <Textarea
          flex={1}
          autosize
          maxLength={2000}
          aria-label={t('newComment')}
          placeholder={t('newComment')}
          value={text}
          onChange={({ currentTarget }) => setText(currentTarget.value)}
        />
        <Button type="submit" variant="default" disabled={!text.trim()} loading={comment.isPending}>
          {t('addComment')}
        </Button>
      </Group>
    </Section>
  );
}
