declare module '@echogarden/fvad-wasm' {
  /** libfvad's C interface. Pointers are numbers. */
  export interface Fvad {
    HEAP16: Int16Array;
    _malloc(bytes: number): number;
    _fvad_new(): number;
    _fvad_set_mode(detector: number, mode: number): number;
    _fvad_set_sample_rate(detector: number, rate: number): number;
    _fvad_process(detector: number, samples: number, count: number): number;
  }
  export default function createFvad(): Promise<Fvad>;
}
