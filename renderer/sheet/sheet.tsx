import { Alert, Anchor, Button, Text, TextInput } from '@mantine/core';
import { IconClipboardText, IconClockExclamation } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Link, useLocation, useParams } from 'wouter';
import type { SheetView, Unevaluated } from '../../main/api/sheet-view.ts';
import { SiteChoice, useChosenSite } from '../items/site-choice.tsx';
import { useDesk } from '../people/use-desk.ts';
import { api, trpc } from '../shared/api.ts';
import { Dialog, DialogButton } from '../shared/dialog.tsx';
import { useFormat } from '../shared/format.ts';
import { transcriptRoute } from '../shared/links.ts';
import { Page } from '../shared/page.tsx';
import { PrintButton } from '../shared/print-button.tsx';
import { Fold, LinkRow, Rows } from '../shared/section.tsx';
import { Empty, Loaded } from '../shared/states.tsx';
import { Acknowledgement } from './acknowledgement.tsx';
import { useText } from './messages.ts';
import classes from './sheet.module.css';
import { SheetSection } from './sheet-section.tsx';

/** In place of a frozen sheet's id: the next handover's sheet, though this shift has acknowledged one. */
const NEXT = 'next';

const NAMED_RECORDINGS = 4;

export default function Sheet(): ReactNode {
  const t = useText();
  const { id } = useParams();
  const isPast = !!id && id !== NEXT;
  const sites = useQuery(trpc.sheet.sites.queryOptions());
  const site = useChosenSite().site ?? sites.data?.[0];
  const past = useQuery(trpc.sheet.get.queryOptions({ id: id ?? '' }, { enabled: isPast }));
  // A shift's end stores nothing, so nothing else would bring up the next sheet.
  const options = { enabled: !isPast && site !== undefined, refetchInterval: 60_000 };
  const present = useQuery(trpc.sheet.current.queryOptions({ site: site ?? '', next: id === NEXT }, options));
  const query = isPast ? past : present;
  if (query.data) return <Shown sheet={query.data} isPresent={!id} />;
  return (
    <Page title={t('title')}>
      {sites.data?.length === 0 ? (
        <Empty icon={IconClipboardText} title={t('noSite')} description={t('noSiteDetail')} />
      ) : (
        <Loaded query={sites.error ? sites : query}>{() => null}</Loaded>
      )}
    </Page>
  );
}

function Shown({ sheet, isPresent }: { sheet: SheetView; isPresent: boolean }): ReactNode {
  const t = useText();
  const format = useFormat();
  const { site, shift, date, acknowledged, sections, undecided } = sheet;
  const actions = (
    <>
      {isPresent && <SiteChoice value={site} />}
      <PrintButton />
      {!acknowledged && (
        <DialogButton
          variant="filled"
          label={t('acknowledge')}
          dialog={(close) => <Acknowledge sheet={sheet} onClose={close} />}
        />
      )}
      {acknowledged && isPresent && (
        <Button component={Link} href={`/sheet/${NEXT}`} variant="default">
          {t('next')}
        </Button>
      )}
    </>
  );
  const description = (
    <>
      {format.shift({ site, shift: shift ?? undefined, shift_date: date })} · <Acknowledgement sheet={sheet} />
    </>
  );
  return (
    <div className={classes.sheet}>
      <Page title={t('title')} description={description} back={isPresent ? undefined : '/sheet'} actions={actions}>
        <Missing recordings={sheet.unevaluated} />
        {sections.map((section) => (
          <SheetSection key={section.section} {...section} />
        ))}
        {undecided > 0 && (
          <Anchor component={Link} href="/attention" size="sm">
            {t('undecided', { count: undecided })}
          </Anchor>
        )}
        {!acknowledged && <div className={`print-only ${classes.signature}`}>{t('signature')}</div>}
        <Earlier site={site} />
      </Page>
    </div>
  );
}

function Acknowledge({ sheet, onClose }: { sheet: SheetView; onClose: () => void }): ReactNode {
  const t = useText();
  const [, navigate] = useLocation();
  const [name, setName] = useState(useDesk()?.person?.name ?? '');
  // The sheet behind the dialog goes on changing, but this is the one that was read.
  const [digest] = useState(sheet.digest);
  const acknowledge = async (): Promise<void> => {
    await api.sheet.acknowledge.mutate({ site: sheet.site, name, digest });
    navigate('/sheet');
  };
  return (
    <Dialog title={t('acknowledgeTitle')} confirm={t('acknowledge')} onClose={onClose} onConfirm={acknowledge}>
      <Text>{t('acknowledgeDetail')}</Text>
      <TextInput
        label={t('name')}
        required
        withAsterisk={false}
        maxLength={80}
        data-autofocus
        value={name}
        onChange={({ currentTarget }) => setName(currentTarget.value)}
      />
    </Dialog>
  );
}

function Missing({ recordings }: { recordings: Unevaluated[] }): ReactNode {
  const t = useText();
  const format = useFormat();
  if (!recordings.length) return null;
  return (
    <Alert
      color="orange"
      role="status"
      py="sm"
      icon={<IconClockExclamation />}
      title={t('unevaluated', { count: recordings.length })}
    >
      {recordings.slice(0, NAMED_RECORDINGS).map(({ id, shift, created_at, state }) => (
        <div key={id}>
          <Anchor
            component={Link}
            href={state === 'transcribing' || state === 'failed' ? `/flows/runs/${id}` : transcriptRoute(id)}
            inherit
            c="inherit"
            underline="always"
          >
            {[shift, format.dateTime(created_at)].filter(Boolean).join(', ')}
          </Anchor>{' '}
          {t(state)}
        </div>
      ))}
      {recordings.length > NAMED_RECORDINGS && t('andMore', { count: recordings.length - NAMED_RECORDINGS })}
    </Alert>
  );
}

function Earlier({ site }: { site: string }): ReactNode {
  const t = useText();
  const format = useFormat();
  const { data: sheets = [] } = useQuery(trpc.sheet.list.queryOptions({ site }));
  if (!sheets.length) return null;
  return (
    <div className="no-print">
      <Fold label={t('earlier')}>
        <Rows>
          {sheets.map(({ id, shift, date, acknowledged_by: name, acknowledged_at }) => (
            <LinkRow
              key={id}
              href={`/sheet/${id}`}
              actions={
                <Text c="dimmed" size="sm">
                  {t('acknowledged', { name, time: format.dateTime(acknowledged_at) })}
                </Text>
              }
            >
              {format.shift({ shift: shift ?? undefined, shift_date: date })}
            </LinkRow>
          ))}
        </Rows>
      </Fold>
    </div>
  );
}
