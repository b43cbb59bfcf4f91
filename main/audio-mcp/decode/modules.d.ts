declare module 'audio-type' {
  export default function audioType(head: Uint8Array): string | undefined;
}

/** SpeexDSP's C interface. Numbers are addresses in the module's memory, but for counts, rates and the quality. */
declare module '@echogarden/speex-resampler-wasm/simd' {
  export interface Speex {
    HEAPF32: Float32Array;
    HEAPU32: Uint32Array;
    _malloc(bytes: number): number;
    _speex_resampler_init(channels: number, from: number, to: number, quality: number, error: number): number;
    _speex_resampler_skip_zeros(state: number): number;
    _speex_resampler_get_input_latency(state: number): number;
    _speex_resampler_process_float(
      state: number,
      channel: number,
      input: number,
      inputCount: number,
      output: number,
      outputCount: number,
    ): number;
  }
  export default function load(): Promise<Speex>;
}
