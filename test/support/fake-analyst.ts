import type { Analyst } from '../../main/analyst/analysis.ts';
import type { Signature } from '../../main/analyst/matter.ts';
import { Failure } from '../../main/base/failure.ts';
import { sha256 } from '../../main/base/hash.ts';

/** Titles that are the same up to their first comma are one matter. */
function signatureOf(title: string) {
  const signature: Signature = { meaning: '', terms: [[sha256(title.split(',')[0]!), 1]], numbers: [] };
  return JSON.stringify(signature);
}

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
        const [, kind, topic, title] = /^(action|suggestion|info|fixed) (\w+): (.+)/.exec(text) ?? [];
        if (!title) return [];
        const resolves = kind === 'fixed';
        const judged = { class: resolves ? 'info' : kind, topic, resolves, signature: signatureOf(title) } as any;
        return [{ ...judged, title: masked(title), quote: text, maskedQuote: masked(text), cues: [index + 1] }];
      });
      const lines = findings.map(({ title, cues: [first] }) => `- [${title}](#cue-${first})`);
      return { language, summary: ['# Summary', ...lines].join('\n'), findings };
    },
    mask: async (text) => masked(text),
    prepare() {},
    async close() {},
  };
}
