import type { Graph, Value } from '../graph/graph.ts';
import { SAMPLE_RATE } from './config.ts';

const FRAME = 400;
const HOP = 160;
const FREQUENCIES = FRAME / 2 + 1;

/** Whisper's input features: samples [count] to [1, bins, count / 160]. */
export function logMel(graph: Graph, samples: Value, bins: number): Value {
  // One hop less on the right drops the last frame, as Whisper does.
  const padded = graph.apply('Pad', [samples, graph.integers(FRAME / 2, FRAME / 2 - HOP)], { mode: 'reflect' });
  const signal = graph.apply('Reshape', [padded, graph.integers(1, 1, -1)]);
  const [real, imaginary] = [Math.cos, Math.sin].map((wave) => {
    const part = graph.apply('Conv', [signal, graph.constant(fourierBasis(wave), [FREQUENCIES, 1, FRAME])], {
      strides: [HOP],
    });
    return graph.apply('Mul', [part, part]);
  });
  const power = graph.apply('Add', [real!, imaginary!]);
  const mel = graph.apply('MatMul', [graph.constant(melFilters(bins), [bins, FREQUENCIES]), power]);
  const logarithm = graph.apply('Log', [graph.apply('Max', [mel, graph.scalar(1e-10)])]);
  const floor = graph.apply('Sub', [graph.apply('ReduceMax', [logarithm]), graph.scalar(8 * Math.LN10)]);
  const scaled = graph.apply('Div', [graph.apply('Max', [logarithm, floor]), graph.scalar(4 * Math.LN10)]);
  return graph.apply('Add', [scaled, graph.scalar(1)]);
}

/** One wave for each frequency, under a Hann window. */
function fourierBasis(wave: (angle: number) => number): Float32Array {
  return Float32Array.from({ length: FREQUENCIES * FRAME }, (_, index) => {
    const angle = (2 * Math.PI * (index % FRAME)) / FRAME;
    return wave(angle * Math.floor(index / FRAME)) * (0.5 - 0.5 * Math.cos(angle));
  });
}

/** Triangles of equal area on Slaney's scale, which is linear up to 1 kHz (mel 15) and logarithmic above. */
function melFilters(bins: number): Float32Array {
  const logStep = Math.log(6.4) / 27;
  const highestMel = 15 + Math.log(SAMPLE_RATE / 2 / 1000) / logStep;
  const edge = (number: number): number => {
    const mel = (highestMel * number) / (bins + 1);
    return mel < 15 ? (1000 * mel) / 15 : 1000 * Math.exp(logStep * (mel - 15));
  };
  return Float32Array.from({ length: bins * FREQUENCIES }, (_, index) => {
    const bin = Math.floor(index / FREQUENCIES);
    const hertz = ((index % FREQUENCIES) * SAMPLE_RATE) / FRAME;
    const [low, middle, high] = [edge(bin), edge(bin + 1), edge(bin + 2)];
    const height = Math.min((hertz - low) / (middle - low), (high - hertz) / (high - middle));
    return (Math.max(0, height) * 2) / (high - low);
  });
}
