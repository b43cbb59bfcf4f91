import { FRAME_SECONDS } from '../../models/whisper/batch.ts';
import type { Tokens } from '../../models/whisper/tokens.ts';
import { align } from './alignment.ts';
import type { WrittenToken } from './decoding.ts';
import { FRAMES_A_SECOND } from './speech-detector.ts';
import type { Window } from './windows.ts';

export interface Word {
  /** With its punctuation. */
  text: string;
  /** The frames of the recording in which its first and last token were heard. */
  first: number;
  last: number;
  /** The probability of its least likely token. */
  certainty: number;
  language: string;
}

/** Words heard this far past the end of the sound are invented. */
const OVERRUN_FRAMES = FRAMES_A_SECOND;

export function wordsOf(text: WrittenToken[], window: Window, language: string, tokens: Tokens): Word[] {
  const pieces = text.map((written) => ({ ...written, text: tokens.decode([written.token]), position: -1 }));
  // Punctuation has no sound, and the model looks anywhere while it writes it.
  const spoken = pieces.filter((piece) => /[\p{L}\p{N}\p{M}\uFFFD]/u.test(piece.text));
  align(spoken.map((piece) => piece.alignment)).forEach((frame, index) => {
    spoken[index]!.position = Math.round(frame * FRAME_SECONDS * FRAMES_A_SECOND);
  });

  const groups: (typeof pieces)[] = [];
  pieces.forEach((piece, index) => {
    // Chinese and Japanese have no spaces, so a clause stands in for a word.
    if (!index || /^\s/.test(piece.text) || /[。，、！？]$/.test(pieces[index - 1]!.text)) groups.push([]);
    groups.at(-1)!.push(piece);
  });

  const words: Word[] = [];
  const frameAt = (position: number): number => (window[position] ?? window.at(-1)!).index;
  for (const group of groups) {
    const spelling = tokens.decode(group.map((piece) => piece.token)).replace(/[\s\uFFFD]+/g, '');
    const heard = group.filter((piece) => piece.position >= 0);
    const previous = words.at(-1);
    if (!heard.length) {
      if (previous && spelling) words.push({ ...previous, text: spelling, first: previous.last, certainty: 1 });
      continue;
    }
    if (heard[0]!.position > window.length + OVERRUN_FRAMES) break;
    const certainty = Math.exp(Math.min(...heard.map((piece) => piece.logProbability)));
    if (spelling)
      words.push({
        text: spelling,
        first: frameAt(heard[0]!.position),
        last: frameAt(heard.at(-1)!.position),
        certainty,
        language,
      });
  }
  return words;
}
