import { Button, Menu } from '@mantine/core';
import { IconCheck, IconChevronDown } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { TOPICS } from '../shared/badges.tsx';
import { useCommonText } from '../shared/messages.ts';
import { useText } from './messages.ts';
import { labelsOf, type Row } from './rows.ts';
import { type Filter, FILTERS } from './view.ts';

export function Filters({
  rows,
  filter,
  onChange,
}: {
  rows: Row[];
  filter: Filter;
  onChange: (filter: Filter) => void;
}): ReactNode {
  const t = useText();
  const common = useCommonText();
  const sites = [...new Set([filter.site, ...rows.map((row) => labelsOf(row).site ?? '')])].filter(Boolean).sort();
  const topics = TOPICS.filter(
    (topic) => topic !== 'safety' && (topic === filter.show || rows.some(({ finding }) => finding?.topic === topic)),
  );
  return (
    <>
      {(sites.length > 1 || filter.site) && (
        <FilterMenu
          options={[['', common('allSites')], ...sites.map((site): Option => [site, site])]}
          value={filter.site}
          onChange={(site) => onChange({ ...filter, site })}
        />
      )}
      <FilterMenu
        options={[
          ...Object.keys(FILTERS).map((name): Option => [name, t(name as keyof typeof FILTERS)]),
          ...topics.map((topic): Option => [topic, common(topic)]),
        ]}
        value={filter.show}
        onChange={(show) => onChange({ ...filter, show })}
      />
    </>
  );
}

type Option = [value: string, label: string];

/** Not a select, which would keep the focus and take the next letter key for itself. The first option filters nothing. */
function FilterMenu({
  options,
  value,
  onChange,
}: {
  options: Option[];
  value: string;
  onChange: (value: string) => void;
}): ReactNode {
  const chosen = options.find(([option]) => option === value);
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button
          variant={chosen === options[0] ? 'default' : 'light'}
          px="sm"
          maw={180}
          rightSection={<IconChevronDown size={16} />}
        >
          {chosen?.[1]}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {options.map(([option, label]) => (
          <Menu.Item
            key={option}
            rightSection={option === value && <IconCheck size={16} />}
            onClick={() => onChange(option)}
          >
            {label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
