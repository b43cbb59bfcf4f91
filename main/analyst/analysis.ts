import type { Transcript } from '../transcript/cue.ts';

export const TOPICS = [
  'safety',
  'equipment',
  'quality',
  'inventory',
  'logistics',
  'process',
  'staffing',
  'other',
] as const;
export type Topic = (typeof TOPICS)[number];

/** `action`: concrete work is still open. `suggestion`: a person should decide. `info`: nobody needs to act. */
export const CLASSES = ['action', 'suggestion', 'info'] as const;
export type FindingClass = (typeof CLASSES)[number];

export interface Finding {
  class: FindingClass;
  topic: Topic;
  /** The thing and the place in the speaker's words, with private details masked. */
  title: string;
  /** The text of `cues`, exactly, joined by spaces. Of a cue with over 40 words, only the sentences that matter. */
  quote: string;
  /** `quote` with private details masked: the only form that may leave the machine. */
  maskedQuote: string;
  /** 1-based cue numbers, ascending. */
  cues: number[];
  /** True for an `info` finding that says an earlier problem is now fixed. */
  resolves: boolean;
  /** Opaque text to store with the finding. `sameMatter` compares two. */
  signature: string;
}

/** A finding as a language model gives it: checked, but not yet quoted or masked. */
export type Proposal = Pick<Finding, 'class' | 'topic' | 'title' | 'cues' | 'resolves'>;

export interface Analysis {
  language: string;
  /** Markdown in the transcript's language, with no private details. Each line links to its first cue as `#cue-N`. */
  summary: string;
  findings: Finding[];
  /** Set when the site's language model was asked for but the built-in analyst answered: says why. */
  fallback?: string;
}

/** An OpenAI-compatible endpoint. */
export interface LanguageModel {
  url: string;
  model: string;
  apiKey?: string;
  contextTokens: number;
  timeoutSeconds: number;
}

export interface AnalysisOptions {
  languageModel?: LanguageModel;
  /** The flow's own instructions. Only a language model can follow them. */
  instructions?: string;
  signal?: AbortSignal;
}

/** Transcript in, data out. It has no tools and no database, so nothing said in a recording can act. */
export interface Analyst {
  analyze(transcript: Transcript, options?: AnalysisOptions): Promise<Analysis>;
  /** Masks names, contact details and health details in text that a person typed. */
  mask(text: string): Promise<string>;
  /** The `signature` of a passage that is about one matter. */
  sign(text: string): Promise<string>;
  /** Starts loading the model, for a caller that will need it soon. Never fails. */
  prepare(): void;
  close(): Promise<void>;
}
