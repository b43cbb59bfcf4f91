import { Badge, Box, Group, Tabs } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { IconCircleCheck, IconFilterOff, IconSend } from '@tabler/icons-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useLocation, useParams } from 'wouter';
import { HourlyEvaluation } from '../shared/hourly-evaluation.tsx';
import { useKeys } from '../shared/keys.ts';
import { PageHeader } from '../shared/page.tsx';
import { Empty, Loaded } from '../shared/states.tsx';
import classes from './attention.module.css';
import { sendHeld, undo } from './decisions.ts';
import { Filters } from './filters.tsx';
import { History } from './history.tsx';
import { Inbox } from './inbox.tsx';
import { useText } from './messages.ts';
import { isOnItsWay, type Row, useRows } from './rows.ts';
import { Shortcuts } from './shortcuts.tsx';
import { StatusBar } from './status-bar.tsx';
import { type Filter, passes, showRow, useView } from './view.ts';

function undoLatest(): void {
  const key = undo();
  if (key) showRow(key);
}

/** The next visit starts at the most urgent row again. */
function leave(): void {
  sendHeld();
  useView.setState({ currentKey: undefined, ticked: new Set() });
}

export default function Attention(): ReactNode {
  const t = useText();
  const { view = 'open' } = useParams<{ view?: string }>();
  const [, navigate] = useLocation();
  const rows = useRows();
  // Not remembered: a filter left on by the last person would hide hazards from the next.
  const [filter, setFilter] = useState<Filter>({ show: 'everything', site: '' });
  const { open = [], waiting = [] } = Object.groupBy(rows.data ?? [], (row) => (isOnItsWay(row) ? 'waiting' : 'open'));

  useEffect(() => leave, []);
  useWindowEvent('visibilitychange', sendHeld);
  useKeys({ 'z mod+z': undoLatest });

  function inbox(all: Row[], nothing: ReactNode): ReactNode {
    const shown = all.filter((row) => passes(row, filter));
    if (shown.length) return <Inbox rows={shown} />;
    return all.length ? <Empty icon={IconFilterOff} title={t('filteredOut', { count: all.length })} /> : nothing;
  }
  const count = ({ length }: Row[]): ReactNode => length > 0 && <Badge color="gray">{length}</Badge>;

  return (
    <Tabs
      className={classes.screen}
      variant="pills"
      color="gray"
      value={view}
      onChange={(next) => navigate(next === 'open' ? '/attention' : `/attention/${next}`)}
      keepMounted={false}
    >
      <Group className={classes.top} gap="sm">
        <PageHeader title={t('title')} />
        <Tabs.List flex="1 0 auto">
          <Tabs.Tab value="open" rightSection={count(open)}>
            {t('open')}
          </Tabs.Tab>
          <Tabs.Tab value="waiting" rightSection={count(waiting)}>
            {t('waiting')}
          </Tabs.Tab>
          <Tabs.Tab value="history">{t('history')}</Tabs.Tab>
        </Tabs.List>
        {view !== 'history' && <Filters rows={rows.data ?? []} filter={filter} onChange={setFilter} />}
        <Shortcuts />
      </Group>
      <Tabs.Panel value="open" className={classes.panel}>
        <Loaded query={rows}>
          {() =>
            inbox(
              open,
              <Box maw={720} mx="auto" p="lg">
                <HourlyEvaluation>
                  <Empty icon={IconCircleCheck} title={t('allDone')} description={t('allDoneDetail')} />
                </HourlyEvaluation>
              </Box>,
            )
          }
        </Loaded>
      </Tabs.Panel>
      <Tabs.Panel value="waiting" className={classes.panel}>
        <Loaded query={rows}>
          {() =>
            inbox(waiting, <Empty icon={IconSend} title={t('noneWaiting')} description={t('noneWaitingDetail')} />)
          }
        </Loaded>
      </Tabs.Panel>
      <Tabs.Panel value="history" className={classes.panel}>
        <History />
      </Tabs.Panel>
      <StatusBar onUndo={undoLatest} />
    </Tabs>
  );
}
