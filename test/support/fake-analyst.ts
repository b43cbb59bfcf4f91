import type { Analyst } from '../../main/analyst/analysis.ts';
import { Failure } from '../../main/base/failure.ts';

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
        const judged = { class: resolves ? 'info' : kind, topic, resolves, signature: title } as any;
        return [{ ...judged, title, quote: text, maskedQuote: text, cues: [index + 1] }];
      });
      const lines = findings.map(({ title, cues: [first] }) => `- [${title}](#cue-${first})`);
      return { language, summary: ['# Summary', ...lines].join('\n'), findings };
    },
    mask: async (text) => text,
    prepare() {},
    async close() {},
  };
}
