import { expect, test } from 'vitest';
import { assemble } from '../../main/audio-mcp/transcription/assemble.ts';

const steps: any = [
  {
    language: 'en',
    cues: [
      { start: 0, end: 4, text: 'Before.' },
      { start: 4.5, end: 9, text: 'After.' },
    ],
  },
];

test.for([3.8, 4.2, 4.9])(
  'a gap at %d s is marked between the cues that lie mostly before and mostly after it',
  (at) => {
    const { cues } = assemble(steps, [{ at, reason: 'crash', seconds: 3 }]);
    expect(cues.map(({ text }) => text)).toEqual(['Before.', '[Recording interrupted, 3 s]', 'After.']);
  },
);
