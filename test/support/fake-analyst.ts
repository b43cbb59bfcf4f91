import { createHash } from 'node:crypto';
import type { Analyst } from '../../main/analyst/analysis.ts';
import { type Certainty, EDITION, sameMatter, type Signature } from '../../main/analyst/matter.ts';
import { Failure } from '../../main/base/failure.ts';
import { sha256 } from '../../main/base/hash.ts';

/**
 * Texts that are the same up to their first comma are one matter, and `Perhaps TEXT` is possibly the same as TEXT, but
 * not likely. Any other has an unrelated meaning.
 */
export function signatureOf(text: string, terms?: string[]): string {
  const matter = text.split(',')[0]!;
  const own = unrelated(matter, terms);
  const like = /^Perhaps (.+)/.exec(matter)?.[1];
  return JSON.stringify(like ? possiblyLike(unrelated(like), own) : own);
}

function unrelated(matter: string, terms = [sha256(matter)]): Signature {
  const noise = createHash('shake256', { outputLength: 384 }).update(matter).digest();
  return {
    edition: EDITION,
    meaning: Buffer.from(noise.map((byte) => (byte % 23) - 11)).toString('base64'),
    terms: terms.map((term) => [term, 1]),
    numbers: [],
  };
}

/** Asks the rule itself which blends of the two are merely possible, and takes the middle one, so any weights will do. */
function possiblyLike(other: Signature, own: Signature): Signature {
  const signed = (signature: Signature) => ({ topic: 'safety' as const, signature: JSON.stringify(signature) });
  const blends = Array.from(other.meaning, (_, cut): Signature => {
    const share = cut / other.meaning.length;
    return {
      ...own,
      meaning: other.meaning.slice(0, cut) + own.meaning.slice(cut),
      terms: [
        [other.terms[0]![0], share],
        [own.terms[0]![0], 1 - share],
      ],
    };
  });
  const possible = blends.filter((blend) => {
    const is = (certainty: Certainty) => sameMatter(signed(blend), [signed(other)], certainty) === 0;
    return is('possible') && !is('likely');
  });
  return possible[possible.length >> 1]!;
}

const LABELS = /^(action|suggestion|info|fixed) (\w+): (.+)/;

/** The one name that it knows is Priya's. */
function masked(text: string) {
  return text.replaceAll('Priya', '[name]');
}

/** Reads its findings off the page: a cue such as `action safety: Guard is off` is one. `UNREADABLE` makes it fail. */
export function fakeAnalyst(): Analyst {
  return {
    async analyze({ cues, language = 'en' }) {
      if (cues.some(({ text }) => text.includes('UNREADABLE')))
        throw new Failure('analyst_crashed', 'The analyst stopped.');
      const findings = cues.flatMap(({ text }, index) => {
        const [, kind, topic, title] = LABELS.exec(text) ?? [];
        if (!title) return [];
        const resolves = kind === 'fixed';
        const judged = { class: resolves ? 'info' : kind, topic, resolves, signature: signatureOf(title) } as any;
        return [{ ...judged, title: masked(title), quote: text, maskedQuote: masked(text), cues: [index + 1] }];
      });
      const lines = findings.map(({ title, cues: [first] }) => `- [${title}](#cue-${first})`);
      return { language, summary: ['# Summary', ...lines].join('\n'), findings };
    },
    mask: async (text) => masked(text),
    sign: async (text) => signatureOf(text.replace(LABELS, '$3')),
    prepare() {},
    async close() {},
  };
}
