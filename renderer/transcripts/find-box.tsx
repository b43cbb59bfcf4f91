import { ActionIcon, Text, TextInput } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { IconChevronDown, IconSearch } from '@tabler/icons-react';
import { type ReactNode, useRef } from 'react';
import { useText } from './messages.ts';

interface Props {
  query: string;
  onQuery: (query: string) => void;
  hits: number[];
  current: number;
  goTo: (index: number) => void;
}

/** Stands in for the browser's own, which sees only the cues that are on screen. */
export function FindBox({ query, onQuery, hits, current, goTo }: Props): ReactNode {
  const t = useText();
  const input = useRef<HTMLInputElement>(null);
  useHotkeys([['mod+f', () => input.current?.select()]], []);
  const next = (): void => goTo(hits.find((hit) => hit > current) ?? hits[0] ?? -1);
  return (
    <TextInput
      ref={input}
      w={260}
      aria-label={t('find')}
      placeholder={t('find')}
      leftSection={<IconSearch size={18} />}
      value={query}
      onChange={({ target }) => onQuery(target.value)}
      onKeyDown={({ key }) => key === 'Enter' && next()}
      rightSectionWidth={query ? 104 : 0}
      rightSection={
        query && (
          <>
            <Text size="xs" c="dimmed" flex={1} ta="right" role="status">
              {hits.indexOf(current) + 1}/{hits.length}
            </Text>
            <ActionIcon aria-label={t('nextHit')} onClick={next}>
              <IconChevronDown size={18} />
            </ActionIcon>
          </>
        )
      }
    />
  );
}
