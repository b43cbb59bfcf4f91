import { Anchor, Badge, Text, Title } from '@mantine/core';
import { type ReactNode, useDeferredValue, useId } from 'react';
import { Link } from 'wouter';
import type { SheetLine, SheetView } from '../../main/api/sheet-view.ts';
import { DueShift, Marks, Unconfirmed } from '../items/marks.tsx';
import { useCommonText } from '../shared/messages.ts';
import { useText } from './messages.ts';
import classes from './sheet.module.css';

const FIRST_LINES = 8;
const QUOTE_LINES = { hazards: 3, new: 1, carried: 0, closed: 0 };

/** An empty section is left out, but for the hazards: that there are none is worth reading. */
export function SheetSection({ section, total, lines }: SheetView['sections'][number]): ReactNode {
  const t = useText();
  const id = useId();
  // The top of a long sheet is shown before the rest is drawn.
  const drawn = useDeferredValue(Infinity, FIRST_LINES);
  if (!total && section !== 'hazards') return null;
  return (
    <section aria-labelledby={id}>
      <Title order={2} id={id} className={classes.heading}>
        {t(section)}{' '}
        <Text span inherit c="dimmed" fw={450}>
          {total || ''}
        </Text>
      </Title>
      <ul className={classes.lines}>
        {lines.slice(0, drawn).map((line) => (
          <Line key={`${line.item_id} ${line.title} ${line.later}`} line={line} />
        ))}
        {!total && <li>{t('noHazards')}</li>}
        {total > lines.length && (
          <li>
            <Anchor component={Link} href={section === 'closed' ? '/items/ended' : '/items'} size="sm">
              {t('more', { count: total - lines.length })}
            </Anchor>
          </li>
        )}
      </ul>
    </section>
  );
}

function Line({ line }: { line: SheetLine }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const { item_id, title, quote, comment, later, ticket, section, state } = line;
  const isOpen = state === 'open';
  const filed = ticket && (ticket.reference ? t('ticket', ticket) : t('ticketState', { state: common(ticket.state) }));
  const facts = [state === 'dismissed' ? t('dismissed') : line.owner, filed].filter(Boolean).join(' · ');
  return (
    <li data-later={later}>
      <div className={classes.head}>
        <div className={classes.title}>
          {title === null ? (
            <Text span c="dimmed">
              {t('erased')}
            </Text>
          ) : (
            <Link href={`/items/${item_id}`}>{title}</Link>
          )}
          {later && (
            <Badge variant="filled" color={later === 'closed' ? 'green' : 'indigo'} className={classes.later}>
              {t(`later.${later}`)}
            </Badge>
          )}
          {section === 'hazards' && line.is_new && !later && <Badge color="indigo">{t('isNew')}</Badge>}
          {isOpen && <Marks item={{ ...line, risk: line.risk === 'override' ? 'override' : null }} />}
        </div>
        <Text size="sm" c="dimmed" className={classes.facts}>
          {facts}
          {facts && isOpen && line.due_date && ' · '}
          {isOpen && <DueShift item={line} />}
        </Text>
      </div>
      {quote && QUOTE_LINES[section] > 0 && (
        <Text size="sm" c="dimmed" lineClamp={QUOTE_LINES[section]}>
          <q>{quote}</q>
        </Text>
      )}
      <Unconfirmed titles={line.unconfirmed} />
      {comment && (
        <Text size="sm" lineClamp={2}>
          {t('comment', { text: comment })}
        </Text>
      )}
    </li>
  );
}
