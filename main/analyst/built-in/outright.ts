import type { FindingClass, Topic } from '../analysis.ts';
import { textOf } from './privacy.ts';
import type { Reading } from './reading.ts';

interface Statement {
  class: FindingClass;
  topic: Topic;
  wording: RegExp;
}

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'), 'iu');

/** Terse, everyday sentences that the network, which learned from whole handovers, can take for small talk or a mere report. */
const STATEMENTS: Statement[] = [
  {
    class: 'action',
    topic: 'safety',
    wording: anyOf(
      String.raw`\b(?:fire|emergency) (?:exit|door|escape)s?\b.{0,30} (?:is|are) (?:still )?(?:blocked|locked)`,
      String.raw`\b(?:not(?:aus|ein)g[aä]ng|fluchtweg|fluchttür)\p{L}*.{0,30} (?:ist|sind) (?:noch )?(?:zugestellt|verstellt|versperrt|blockiert)`,
    ),
  },
  {
    class: 'action',
    topic: 'inventory',
    wording: anyOf(
      String.raw`\bplease (?:re-?)?order\b`,
      String.raw`^we need (?:more|new) \p{L}+(?: \p{L}+)?\.?$`,
      String.raw`\bbitte\b.{0,40}bestellen`,
      String.raw`^wir brauchen (?:mehr|neue[nrs]?) \p{L}+\.?$`,
    ),
  },
];

/** What a phrase states in so many words, whatever the network makes of it. */
export function statedOutright({ words }: Reading): Omit<Statement, 'wording'> | undefined {
  const text = textOf(words);
  const statement = STATEMENTS.find(({ wording }) => wording.test(text));
  return statement && { class: statement.class, topic: statement.topic };
}
