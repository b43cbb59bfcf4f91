import { DEFAULT_SPEECH_MODEL, type SpeechModelName } from '../models/catalog.ts';
import type { Settings } from './settings.ts';

export interface RecognitionOptions {
  model: SpeechModelName;
  languages?: string[];
  vocabulary?: string[];
}

export function speechModel(settings: Settings): SpeechModelName {
  return settings.values.speech_model ?? DEFAULT_SPEECH_MODEL;
}

/** What the audio server is told about a site's recordings. */
export function recognitionOptions(settings: Settings, siteName: string): RecognitionOptions {
  const { languages, vocabulary } = settings.site(siteName) ?? {};
  return {
    model: speechModel(settings),
    languages: languages?.length ? languages : undefined,
    vocabulary: vocabulary?.length ? vocabulary : undefined,
  };
}
