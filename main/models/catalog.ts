import { Failure } from '../base/failure.ts';
import { MINILM_FORMAT } from './minilm/format.ts';
import { WHISPER_FORMAT } from './whisper/format.ts';

export type SourceFile = readonly [name: string, bytes: number, sha256: string];

export interface CatalogEntry {
  job: 'speech' | 'findings';
  /** The version of the converted files. A model in another format counts as missing. */
  format: number | string;
  repository: string;
  revision: string;
  files: readonly SourceFile[];
}

export const CATALOG = {
  'whisper-tiny': {
    job: 'speech',
    format: WHISPER_FORMAT,
    repository: 'openai/whisper-tiny',
    revision: '169d4a4341b33bc18d8881c4b69c2e104e1cc0af',
    files: [
      ['config.json', 1_983, 'ffdccec4f3211f4c63310f2b7098f309fe70f3952cedc5e4d11e43f5b2379b98'],
      ['generation_config.json', 3_747, 'a5d5325911f16e74001a72fa13d6e208eee51548f994646de1f4b4cc8b35b512'],
      ['tokenizer.json', 2_480_466, '27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566'],
      ['model.safetensors', 151_061_672, '7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395'],
    ],
  },
  'whisper-base': {
    job: 'speech',
    format: WHISPER_FORMAT,
    repository: 'openai/whisper-base',
    revision: 'e37978b90ca9030d5170a5c07aadb050351a65bb',
    files: [
      ['config.json', 1_983, 'a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1'],
      ['generation_config.json', 3_807, '444b3f636d2fff89dd9ecf549e2a085b61f7ff0fa0246d4628bac6a3b8cc9ba4'],
      ['tokenizer.json', 2_480_466, '27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566'],
      ['model.safetensors', 290_403_936, '07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b'],
    ],
  },
  'whisper-small': {
    job: 'speech',
    format: WHISPER_FORMAT,
    repository: 'openai/whisper-small',
    revision: '973afd24965f72e36ca33b3055d56a652f456b4d',
    files: [
      ['config.json', 1_967, 'e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4'],
      ['generation_config.json', 3_868, '71565b8ef50d0bf7a1193ed4bbed195b94e70c18894d81bba2f1233dcec3ab53'],
      ['tokenizer.json', 2_480_466, '27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566'],
      ['model.safetensors', 966_995_080, '1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b'],
    ],
  },
  'whisper-medium': {
    job: 'speech',
    format: WHISPER_FORMAT,
    repository: 'openai/whisper-medium',
    revision: 'abdf7c39ab9d0397620ccaea8974cc764cd0953e',
    files: [
      ['config.json', 1_991, '18706810eb740d1dc54d1db181358d5f8578600d0f449e51dfd4798c0223a1f5'],
      ['generation_config.json', 3_755, '503290bc2da3923915d96a96ab96ddaa76e7ea18fbd4c5c1822a2947c82c86db'],
      ['tokenizer.json', 2_480_466, '27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566'],
      ['model.safetensors', 3_055_544_304, '62f73550fa6db24b0c6f6c5962bd0dae80fa644e93cde9cd9c3792971b47fd28'],
    ],
  },
  'whisper-large-v3-turbo': {
    job: 'speech',
    format: WHISPER_FORMAT,
    repository: 'openai/whisper-large-v3-turbo',
    revision: '41f01f3fe87f28c78e2fbf8b568835947dd65ed9',
    files: [
      ['config.json', 1_256, 'c5b526b3e3cd64cd8940dabb45e8ba726629e22d8ed389c29b552f9140daf04a'],
      ['generation_config.json', 3_772, 'cce11bfe3aaa6ae9e072ea2637caaec8795e68d9b67e655a5af16ee509681a4c'],
      ['tokenizer.json', 2_710_337, '297b13372ac43916285644fb9687add3cc62ee2a1adb60da3dc25cc94c1871fd'],
      ['model.safetensors', 1_617_824_864, '542566a422ae4f3fd23f1ba11add198fca01bbf82e66e6a2857b3f608b1eb9d1'],
    ],
  },
  minilm: {
    job: 'findings',
    format: MINILM_FORMAT,
    repository: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
    revision: 'e8f8c211226b894fcb81acc59f3b34ba3efd5f42',
    files: [
      ['config.json', 645, '6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e'],
      ['tokenizer.json', 9_081_518, '2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8'],
      ['model.safetensors', 470_641_600, 'eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b'],
    ],
  },
} as const satisfies Record<string, CatalogEntry>;

export type ModelName = keyof typeof CATALOG;
export type SpeechModelName = Extract<ModelName, `whisper-${string}`>;

export const MODEL_NAMES = Object.keys(CATALOG) as ModelName[];
export const SPEECH_MODELS = MODEL_NAMES.filter((name): name is SpeechModelName => CATALOG[name].job === 'speech');

/** A mistyped override is refused where the model is first needed, by `catalogEntry`. */
export const DEFAULT_SPEECH_MODEL = (process.env.SHIFTSCRIBE_SPEECH_MODEL || 'whisper-small') as SpeechModelName;

export function catalogEntry(name: ModelName): CatalogEntry {
  if (Object.hasOwn(CATALOG, name)) return CATALOG[name];
  throw new Failure('model_unknown', `There is no model "${name}". Choose one of: ${MODEL_NAMES.join(', ')}.`);
}

export function downloadBytes({ files }: CatalogEntry): number {
  return files.reduce((sum, [, bytes]) => sum + bytes, 0);
}

/** Converted files are smaller than their source, even where that has 16-bit weights. */
export function spaceToConvert(entry: CatalogEntry): number {
  return Math.ceil(downloadBytes(entry) * 0.7);
}
