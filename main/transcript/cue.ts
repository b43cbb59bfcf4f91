export interface Cue {
  /** Seconds from the start of the recording. Plain text has no times: its cues are its sentences. */
  start?: number;
  end?: number;
  speaker?: string;
  /** What was said, on one line, with no markup. */
  text: string;
  /** Words that recognition was unsure of, as positions in `text.split(' ')`. */
  unsure?: number[];
}

export interface Transcript {
  /** An ISO 639-1 code, where the file states one. */
  language?: string;
  /** Everywhere else, a cue's number is its 1-based position here. */
  cues: Cue[];
}
