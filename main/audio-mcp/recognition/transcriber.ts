import { Failure } from '../../base/failure.ts';
import type { Batch, Row, Stretch } from '../../models/whisper/batch.ts';
import type { Whisper } from '../../models/whisper/whisper.ts';
import { decode } from './decoding.ts';
import { byLanguage, Languages, soundsLikeNoLanguage, type Phrase } from './language.ts';
import { Respeller } from './respelling.ts';
import { FRAMES_A_SECOND } from './speech-detector.ts';
import { Vocabulary } from './vocabulary.ts';
import { halves, phraseBounds, soundOf, type Window } from './windows.ts';
import { wordsOf, type Word } from './words.ts';

interface Job {
  window: Window;
  /** How often this sound has been heard before. */
  attempt: number;
}

/** A window that is encoded and waits in the batch. */
interface Encoded extends Job {
  row: Row;
  language: string;
  phrases: Phrase[];
  /** Its words are believed only if their mean certainty is higher. */
  certaintyNeeded: number;
}

interface Settings {
  rows: number;
  vocabulary?: string[];
  languages?: string[];
  signal?: AbortSignal;
}

const LAST_ATTEMPT = 2;
/** So much speech without a word is taken to have been skipped. */
const SKIPPED_FRAMES = 1.5 * FRAMES_A_SECOND;
/** A word's sound reaches about this far beyond the frames in which its tokens were heard. */
const WORD_REACH_FRAMES = 0.3 * FRAMES_A_SECOND;
const SURELY_NO_SPEECH = 0.6;
/** Real speech reaches 0.7 even where a quarter of its words are misheard. Words made of noise seldom reach 0.3. */
const CERTAINTY_NEEDED = { onNoise: 0.5, inDoubt: 0.4, onSpeech: 0.3 };

/** Turns windows into words and checks the model's work: drops noise, parts languages, goes back for skipped speech. */
export class Transcriber {
  readonly #whisper: Whisper;
  readonly #settings: Settings;
  readonly #batch: Batch;
  readonly #languages: Languages;
  readonly #vocabulary: Vocabulary;
  readonly #respeller: Respeller;

  constructor(whisper: Whisper, settings: Settings) {
    const unknown = settings.languages?.find((code) => !whisper.config.lang_to_id[`<|${code}|>`]);
    if (unknown !== undefined) {
      throw new Failure(
        'unknown_language',
        `The speech model knows no language "${unknown}". Use codes such as en or de.`,
      );
    }
    this.#whisper = whisper;
    this.#settings = settings;
    this.#batch = whisper.createBatch(settings.rows);
    this.#languages = new Languages(settings.languages ?? []);
    this.#vocabulary = new Vocabulary(settings.vocabulary ?? []);
    this.#respeller = new Respeller(settings.vocabulary ?? []);
  }

  /** Sound before the frame `from` is only context, so what is skipped there is left. */
  async transcribe(windows: Window[], from: number): Promise<Word[]> {
    const queue = windows.map((window): Job => ({ window, attempt: 0 }));
    const words: Word[] = [];
    while (queue.length) {
      const encoded = await this.#encode(queue);
      const languages = new Map(encoded.map(({ row, language }) => [row, language]));
      const texts = await decode(this.#batch, languages, {
        whisper: this.#whisper,
        vocabulary: this.#vocabulary,
        signal: this.#settings.signal,
      });
      for (const { row, window, attempt, language, phrases, certaintyNeeded } of encoded) {
        const found = wordsOf(texts.get(row)!, window, language, this.#whisper);
        const certainty = found.reduce((sum, word) => sum + word.certainty, 0) / found.length;
        const believed = certainty > certaintyNeeded ? found : [];
        words.push(...this.#respeller.respell(believed));
        const missed = skipped(phrases, believed, from);
        if (!missed.length || attempt === LAST_ATTEMPT) continue;
        // The same window would only give the same answer.
        const again = missed.length < window.length ? [missed] : halves(window);
        queue.push(...again.map((part) => ({ window: part, attempt: attempt + 1 })));
      }
    }
    return words.sort((a, b) => a.first - b.first);
  }

  /** Fills the batch from the queue, with windows that may hold speech and hold only one language. */
  async #encode(queue: Job[]): Promise<Encoded[]> {
    const encoded: Encoded[] = [];
    while (queue.length && encoded.length < this.#settings.rows) {
      this.#settings.signal?.throwIfAborted();
      const { window, attempt } = queue.shift()!;
      const bounds = phraseBounds(window);
      const row = await this.#batch.add(soundOf(window));
      const stretches = bounds.map(([from, to]): Stretch => [from / FRAMES_A_SECOND, to / FRAMES_A_SECOND]);
      const [whole, ...parts] = await this.#batch.listen(row, [[0, row.seconds], ...stretches]);
      const phrases = parts.map((part, index) => ({
        frames: window.slice(...bounds[index]!),
        language: this.#languages.sureOf(part),
      }));
      const surelySpeech = phrases.some((phrase) => phrase.language);
      const mayBeNoise = !surelySpeech && soundsLikeNoLanguage(whole!);
      // Given two languages at once, the model writes one and drops or translates the other.
      const apart = byLanguage(phrases);
      if (apart.length > 1 && attempt === 0) {
        this.#batch.remove(row);
        queue.unshift(...apart.map((part) => ({ window: part, attempt: 1 })));
      } else if (mayBeNoise && whole!.noSpeech > SURELY_NO_SPEECH) {
        this.#batch.remove(row);
      } else {
        const kind = mayBeNoise ? 'onNoise' : surelySpeech && !attempt ? 'onSpeech' : 'inDoubt';
        const certaintyNeeded = CERTAINTY_NEEDED[kind];
        encoded.push({ row, window, attempt, phrases, certaintyNeeded, language: this.#languages.choose(whole!) });
      }
    }
    return encoded;
  }
}

/** The stretches between words in which the model itself heard speech, joined. */
export function skipped(phrases: Phrase[], words: Word[], start = 0): Window {
  const frames = phrases.flatMap((phrase) => phrase.frames).filter((frame) => frame.index >= start);
  const speech = new Set(phrases.flatMap((phrase) => (phrase.language ? phrase.frames : [])));
  return [...words, undefined].flatMap((word, index) => {
    const from = (words[index - 1]?.last ?? -Infinity) + WORD_REACH_FRAMES;
    const to = (word?.first ?? Infinity) - WORD_REACH_FRAMES;
    const gap = frames.filter((frame) => frame.index > from && frame.index < to);
    return gap.filter((frame) => frame.voiced && speech.has(frame)).length > SKIPPED_FRAMES ? gap : [];
  });
}
