import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PIECE_TABLE_FILE, PIECES_FILE } from './format.ts';

export const START = 0;
export const END = 2;
const UNKNOWN = 3;
const UNKNOWN_SCORE = -30;
const WORD_START = '▁';

/** Each piece's row in the table: where its text starts, its id, and its log probability. All are exact in 32 bits. */
const COLUMNS = 3;

/** Writes the pieces sorted and end to end, so that they can be searched as they lie, with nothing to parse or index. */
export function convertVocabulary(tokenizerFile: string, targetFolder: string): void {
  const vocabulary: [string, number][] = JSON.parse(readFileSync(tokenizerFile, 'utf8')).model.vocab;
  const pieces = vocabulary
    .map(([text, score], id) => ({ text, score, id }))
    .filter(({ text }) => !/^<\/?\w+>$/.test(text))
    .sort((one, other) => (one.text < other.text ? -1 : 1));
  const table = new Float32Array(pieces.length * COLUMNS);
  let offset = 0;
  pieces.forEach(({ text, score, id }, row) => {
    table.set([offset, id, score], row * COLUMNS);
    offset += text.length;
  });
  writeFileSync(join(targetFolder, PIECES_FILE), pieces.map(({ text }) => text).join(''), 'utf16le');
  writeFileSync(join(targetFolder, PIECE_TABLE_FILE), table);
}

/** SentencePiece's unigram model, a word at a time. `@huggingface/tokenizers` takes over a second to load this one. */
export class Tokenizer {
  readonly #pieces: string;
  readonly #table: Float32Array;

  constructor(folder: string) {
    this.#pieces = readFileSync(join(folder, PIECES_FILE), 'utf16le');
    this.#table = new Float32Array(new Uint8Array(readFileSync(join(folder, PIECE_TABLE_FILE))).buffer);
  }

  /** The most probable way to spell `word` in pieces. */
  encode(word: string): number[] {
    const text = WORD_START + word.normalize('NFKC').replace(/\p{Cc}|\p{Cf}/gu, '');
    const best = [{ score: 0, id: START, from: 0 }];
    const offer = (from: number, to: number, id: number, pieceScore: number): void => {
      const score = best[from]!.score + pieceScore;
      if (score > (best[to]?.score ?? -Infinity)) best[to] = { score, id, from };
    };
    for (let from = 0; from < text.length; from++) {
      offer(from, from + 1, UNKNOWN, UNKNOWN_SCORE);
      for (let to = from + 1; to <= text.length; to++) {
        const part = text.slice(from, to);
        const row = this.#firstFrom(part);
        const piece = this.#piece(row);
        if (!piece.startsWith(part)) break;
        if (piece === part) offer(from, to, this.#table[row * COLUMNS + 1]!, this.#table[row * COLUMNS + 2]!);
      }
    }
    const ids: number[] = [];
    for (let to = text.length; to > 0; to = best[to]!.from) {
      if (best[to]!.id !== UNKNOWN || ids.at(-1) !== UNKNOWN) ids.push(best[to]!.id);
    }
    return ids.reverse();
  }

  /** The row of the first piece that does not sort before `text`, or else the last row. */
  #firstFrom(text: string): number {
    let [low, high] = [0, this.#table.length / COLUMNS - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#piece(middle) < text) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #piece(row: number): string {
    return this.#pieces.slice(this.#table[row * COLUMNS], this.#table[(row + 1) * COLUMNS]);
  }
}
