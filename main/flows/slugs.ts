/** The flow behind Record, Transcribe and watched folders. */
export const TRANSCRIPTION_FLOW = 'audio-transcription-agent';
