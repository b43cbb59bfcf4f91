import type { Transcript } from '../../transcript/cue.ts';

/** Trigrams cannot tell eighty languages apart in less text than this. */
const ENOUGH_CHARACTERS = 300;
const LIKELIEST = ['eng', 'deu', 'fra', 'spa'];

/** The language that the transcript states, or else the one that it reads like. */
export async function languageOf({ language, cues }: Transcript): Promise<string> {
  if (language) return language;
  const { francAll } = await import('franc-min');
  const sample = cues
    .slice(0, 200)
    .map(({ text }) => text)
    .join(' ');
  const isShortAndLatin = sample.length < ENOUGH_CHARACTERS && /\p{Script=Latin}/u.test(sample);
  const scores = francAll(sample, { only: isShortAndLatin ? LIKELIEST : [], minLength: 20 });
  const [code] = scores.find(([candidate, score]) => candidate === 'eng' && score > 0.97) ?? scores[0]!;
  return code === 'und' ? 'en' : new Intl.Locale(code).language;
}
