import { HEARD_FRAME_SECONDS } from '../../models/whisper/config.ts';
import type { Whisper } from '../../models/whisper/whisper.ts';
import { align } from './alignment.ts';
import type { WrittenToken } from './beam.ts';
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
  /** Frequent enough to be a single token. */
  common: boolean;
  language: string;
}

interface Piece extends WrittenToken {
  text: string;
  /** Where in the window it was heard, if it has a sound. */
  position: number;
}

/** No token takes longer to say. */
const TOKEN_FRAMES = 0.4 * FRAMES_A_SECOND;
const STRAY_FRAMES = 2 * FRAMES_A_SECOND;
const ECHO_TOKENS = 3;
/** A word's time differs by up to this much from one hearing to the next. */
const DRIFT_FRAMES = 0.4 * FRAMES_A_SECOND;
/** Doubtful words that are heard this far past the end of the sound are invented. */
const OVERRUN_FRAMES = FRAMES_A_SECOND;

export function wordsOf(
  tokens: WrittenToken[],
  window: Window,
  language: string,
  whisper: Pick<Whisper, 'textOf'>,
): Word[] {
  const written = tokens.map((token): Piece => ({ ...token, text: whisper.textOf([token.token]), position: -1 }));
  const pieces = withoutEcho(written);
  const spoken = pieces.filter(hasSound);
  align(spoken.map((piece) => piece.alignment)).forEach((frame, index) => {
    spoken[index]!.position = Math.round(frame * HEARD_FRAME_SECONDS * FRAMES_A_SECOND);
  });

  const groups: Piece[][] = [];
  pieces.forEach((piece, index) => {
    // Chinese and Japanese have no spaces, so a clause stands in for a word.
    if (!index || /^\s/.test(piece.text) || /[。，、！？]$/.test(pieces[index - 1]!.text)) groups.push([]);
    groups.at(-1)!.push(piece);
  });

  const words: Word[] = [];
  const frameAt = (position: number): number => (window[position] ?? window.at(-1)!).index;
  for (const group of groups) {
    const text = whisper.textOf(group.map((piece) => piece.token)).replace(/[\s\uFFFD]+/g, '');
    if (!text) continue;
    const heard = group.filter((piece) => piece.position >= 0);
    const previous = words.at(-1);
    if (!heard.length) {
      if (previous) words.push({ ...previous, text, first: previous.last, certainty: 1 });
      continue;
    }
    // When the model skips speech, a word's first token can stay behind, and the word would seem to cover the gap.
    const middle = heard[heard.length >> 1]!.position;
    const reach = TOKEN_FRAMES * heard.length;
    const [first, last] = [
      Math.max(heard[0]!.position, middle - reach),
      Math.min(heard.at(-1)!.position, middle + reach),
    ];
    const certainty = Math.exp(Math.min(...heard.map((piece) => piece.logProbability)));
    if (first > window.length + OVERRUN_FRAMES && certainty < 0.5) break;
    words.push({ text, first: frameAt(first), last: frameAt(last), certainty, common: heard.length === 1, language });
  }
  return words.map((word, index) =>
    stayedBehind(words[index - 1], word, words[index + 1]) ? movedUpTo(word, words[index + 1]!) : word,
  );
}

/** When the model skips to a later sentence, it is still looking at the skipped sound as it writes the first word. */
function stayedBehind(previous: Word | undefined, word: Word, next: Word | undefined): boolean {
  const opensSentence = (!previous || /[.!?]$/.test(previous.text)) && !/\p{P}$/u.test(word.text);
  return opensSentence && next !== undefined && next.first - word.last > STRAY_FRAMES;
}

function movedUpTo(word: Word, next: Word): Word {
  const frame = next.first - TOKEN_FRAMES / 2;
  return { ...word, first: frame, last: frame };
}

/** The words that are new, of those heard in sound that is done up to the frame `done`, where `lastDone` came last. */
export function wordsAfter(words: Word[], done: number, lastDone?: Word): Word[] {
  const bare = (word: Word): string => word.text.toLowerCase().replace(/\p{P}/gu, '');
  const seam = words.findLastIndex(
    (word) => lastDone && bare(word) === bare(lastDone) && Math.abs(word.last - lastDone.last) <= DRIFT_FRAMES,
  );
  return words
    .filter((word, index) => index > seam && word.first >= (seam < 0 ? done : done - DRIFT_FRAMES))
    .map((word) => ({ ...word, first: Math.max(word.first, done), last: Math.max(word.last, done) }));
}

/** Punctuation has no sound, and the model looks anywhere while it writes it. */
function hasSound({ text }: Piece): boolean {
  return /[\p{L}\p{N}\p{M}\uFFFD]/u.test(text);
}

/** Ends the text where the model goes back and writes the same sound again. A person who repeats is heard anew. */
function withoutEcho(pieces: Piece[]): Piece[] {
  const spoken = pieces.filter(hasSound);
  const frames = align(spoken.map((piece) => piece.alignment));
  const attention = (token: number, frame: number): number =>
    Math.max(...spoken[token]!.alignment.subarray(Math.max(0, frame - 1), frame + 2));
  const prefers = (one: number, other: number): boolean =>
    attention(one, frames[other]!) >= attention(one, frames[one]!);
  // Two tokens that were made of one sound cannot both be placed there, so one of them would rather be at the other's frame.
  const same = (one: number, other: number): boolean =>
    spoken[one]!.text.toLowerCase() === spoken[other]!.text.toLowerCase() &&
    (prefers(one, other) || prefers(other, one));
  const echoes = spoken.map((_, index) => spoken.some((_, earlier) => earlier < index && same(earlier, index)));
  const needed = Math.min(ECHO_TOKENS, Math.ceil(spoken.length / 2));
  const start = spoken.find(
    ({ text }, index) => /^\s/.test(text) && echoes.slice(index, index + needed).filter(Boolean).length === needed,
  );
  return start ? pieces.slice(0, pieces.indexOf(start)) : pieces;
}
