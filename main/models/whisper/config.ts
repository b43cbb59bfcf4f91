export const SAMPLE_RATE = 16_000;
export const WINDOW_SECONDS = 30;

/** The encoder gives 50 frames a second, and we average them in pairs. */
export const HEARD_FRAME_SECONDS = 0.04;
export const HEARD_FRAMES = Math.round(WINDOW_SECONDS / HEARD_FRAME_SECONDS);

/** The files of a converted model. Each graph has its weights beside it, in NAME.data. */
export const FILES = {
  config: 'whisper.json',
  encoder: 'encoder.onnx',
  decoder: 'decoder.onnx',
  pieces: 'pieces.json',
};

/** What we use of the publisher's config.json and generation_config.json, under the publisher's names. */
export interface WhisperConfig {
  d_model: number;
  num_mel_bins: number;
  encoder_layers: number;
  encoder_attention_heads: number;
  decoder_layers: number;
  decoder_attention_heads: number;
  max_target_positions: number;
  /** The cross-attention heads, as [layer, head], that look at the sound of the token being written. */
  alignment_heads: [number, number][];
  suppress_tokens: number[];
  /** Tokens below this one are text; those above it are instructions and timestamps. */
  eos_token_id: number;
  decoder_start_token_id: number;
  no_timestamps_token_id: number;
  task_to_id: { transcribe: number };
  lang_to_id: Record<string, number>;
}
