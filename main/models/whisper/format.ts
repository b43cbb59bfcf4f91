/** Raised whenever the converted form changes. */
export const WHISPER_FORMAT = 2;
