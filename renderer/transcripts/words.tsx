import { Fragment, type ReactNode } from 'react';
import { countTerms } from './find.ts';
import { useText } from './messages.ts';
import classes from './transcript.module.css';

/** Text with the searched words marked, and those that recognition was unsure of underlined. */
export function Words({ text, terms, unsure = [] }: { text: string; terms: string[]; unsure?: number[] }): ReactNode {
  const t = useText();
  if (!terms.length && !unsure.length) return text;
  return text.split(' ').map((word, index) => {
    const marked = countTerms(word, terms) ? <mark className={classes.found}>{word}</mark> : word;
    return (
      <Fragment key={index}>
        {index > 0 && ' '}
        {unsure.includes(index) ? (
          <span className={classes.unsure} title={t('unsure')}>
            {marked}
          </span>
        ) : (
          marked
        )}
      </Fragment>
    );
  });
}
