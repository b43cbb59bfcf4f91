import type { Transcript } from '../../transcript/cue.ts';
import { best } from './reading.ts';

/** Less text than this cannot tell two dozen languages apart, so the likeliest are favoured. */
const ENOUGH_CHARACTERS = 200;
const FAVOUR: Record<string, number> = { en: 6, de: 5, fr: 2, es: 2 };

/** The language that the transcript states, or else the one that it reads like. */
export async function languageOf({ language, cues }: Transcript): Promise<string> {
  if (language) return language;
  const { detectAll } = await import('tinyld/light');
  const sample = cues
    .slice(0, 200)
    .map(({ text }) => text)
    .join(' ')
    .slice(0, 2000);
  const favour = sample.length < ENOUGH_CHARACTERS ? FAVOUR : {};
  return best(detectAll(sample), ({ lang, accuracy }) => accuracy * (favour[lang] ?? 1))?.lang ?? 'en';
}
