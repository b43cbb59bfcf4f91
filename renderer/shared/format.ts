import { type Language, useLanguage } from './i18n.ts';

type Time = string | number | Date;

interface Format {
  /** `14:05` */
  time(time: Time): string;
  /** `Mon, 1 Mar 2027`. Also takes a `shift_date`. */
  date(time: Time): string;
  /** `Mon 1 Mar` */
  day(time: Time): string;
  /** `1 Mar 2027, 14:05` */
  dateTime(time: Time): string;
  /** `5 minutes ago`, `in 2 hours`, `yesterday` */
  relative(time: Time): string;
  /** `nord · late · Mon, 1 Mar 2027`, from labels or a finding. */
  shift(labels: { site?: string | null; shift?: string | null; shift_date?: string | null }): string;
  number(value: number): string;
  megabytes(bytes: number): string;
}

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

/** A date alone is a local day, where `Date` would read it as midnight in UTC. */
function toDate(time: Time): Date {
  return new Date(typeof time === 'string' && /^\d{4}-\d\d-\d\d$/.test(time) ? `${time}T00:00` : time);
}

function formatFor(locale: string): Format {
  const dates = (options: Intl.DateTimeFormatOptions): ((time: Time) => string) => {
    const format = new Intl.DateTimeFormat(locale, options);
    // Labels are free text, so a `shift_date` may be no date at all.
    return (time) => (Number.isNaN(toDate(time).getTime()) ? String(time) : format.format(toDate(time)));
  };
  const date = dates({ weekday: 'short', day: 'numeric', month: 'short', year: 'numeric' });
  const relative = new Intl.RelativeTimeFormat(locale, { numeric: 'auto' });
  return {
    date,
    day: dates({ weekday: 'short', day: 'numeric', month: 'short' }),
    time: dates({ timeStyle: 'short' }),
    dateTime: dates({ dateStyle: 'medium', timeStyle: 'short' }),
    relative(time) {
      const distance = toDate(time).getTime() - Date.now();
      const [unit, length] = UNITS.find(([, span]) => Math.abs(distance) >= span) ?? ['second', Infinity];
      return relative.format(Math.round(distance / length), unit);
    },
    shift: ({ site, shift, shift_date }) => [site, shift, shift_date && date(shift_date)].filter(Boolean).join(' · '),
    number: (value) => value.toLocaleString(locale),
    megabytes: (bytes) => `${(bytes / 1e6).toLocaleString(locale, { maximumFractionDigits: bytes < 1e7 ? 1 : 0 })} MB`,
  };
}

const FORMATS: Record<Language, Format> = { en: formatFor('en-GB'), de: formatFor('de-DE') };

export function useFormat(): Format {
  return FORMATS[useLanguage()];
}

/** A place in a recording: `4:07`, or `1:04:07`. */
export function clockTime(seconds: number): string {
  const pad = (value: number): string => String(Math.floor(value)).padStart(2, '0');
  const minutes = Math.floor(seconds / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes % 60)}`}:${pad(seconds % 60)}`;
}
