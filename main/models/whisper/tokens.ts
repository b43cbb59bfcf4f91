import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ByteLevelDecoder, Tokenizer } from '@huggingface/tokenizers';
import { FILES } from './config.ts';

export interface Tokens {
  decode(tokens: number[]): string;
  encode(texts: string[]): Promise<number[][]>;
}

/** Decoding needs only the list of pieces. The whole tokenizer is slow to load, so that waits until text is encoded. */
export async function loadTokens(folder: string): Promise<Tokens> {
  const read = async <T>(name: string): Promise<T> => JSON.parse(await readFile(join(folder, name), 'utf8'));
  const pieces = await read<string[]>(FILES.pieces);
  const decoder = new ByteLevelDecoder({ type: 'ByteLevel' });
  let tokenizer: Tokenizer | undefined;
  return {
    decode: (tokens) => decoder.decode(tokens.map((token) => pieces[token]!)),
    async encode(texts) {
      if (!texts.length) return [];
      const loaded = (tokenizer ??= new Tokenizer({ ...(await read<object>(FILES.tokenizer)), added_tokens: [] }, {}));
      return texts.map((text) => loaded.encode(text, { add_special_tokens: false }).ids);
    },
  };
}
