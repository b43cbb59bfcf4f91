import cronstrue from 'cronstrue';
import 'cronstrue/locales/de';
import type { ReactNode } from 'react';
import { useFormat } from '../shared/format.ts';
import { useLanguage } from '../shared/i18n.ts';
import { useText } from './messages.ts';

export const LOCAL_ZONE = new Intl.DateTimeFormat().resolvedOptions().timeZone;

interface ScheduleWordsProps {
  expr: string;
  timezone: string;
  nextTimes: string[];
}

/** `Every hour · next 14:00, 15:00, 16:00`. The next times are the workstation's. */
export function ScheduleWords({ expr, timezone, nextTimes }: ScheduleWordsProps): ReactNode {
  const t = useText();
  const format = useFormat();
  const namesHours = expr.trim().split(/\s+/)[1] !== '*';
  const options = { locale: useLanguage(), verbose: namesHours, use24HourTimeFormat: true };
  const words = cronstrue.toString(expr, { ...options, throwExceptionOnParseError: false });
  const times = nextTimes.map((time, index) => {
    const isSameDay = format.date(time) === format.date(nextTimes[index - 1] ?? new Date());
    return isSameDay ? format.time(time) : `${format.date(time)} ${format.time(time)}`;
  });
  const when = namesHours && timezone !== LOCAL_ZONE ? t('inZone', { words, zone: timezone }) : words;
  return times.length
    ? `${when} · ${t('next', { times: times.join(times.join().includes(' ') ? '; ' : ', ') })}`
    : when;
}
