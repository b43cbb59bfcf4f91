import type { Input, Prediction } from '../../models/whisper/batch.ts';
import type { Spelling } from './vocabulary.ts';

export interface WrittenToken {
  token: number;
  logProbability: number;
  alignment: Float32Array;
  /** The score of the text up to and including this token. */
  score: number;
}

/** One way in which a window's text may go. */
export interface Hypothesis {
  text: WrittenToken[];
  /** Its log probability, with credits and the vocabulary's bonus. */
  score: number;
  /** Its last token, for the decoder. A text that has ended has none. */
  input?: Input;
  /** How far it has got with a word of the vocabulary. */
  spelling?: Spelling;
}

/** What the search has to know about tokens. */
export interface Rules {
  endToken: number;
  /** The vocabulary's view of one more token. */
  follow(from: Spelling | undefined, token: number): { spelling?: Spelling; bonus: number };
}

const WIDTH = 4;
/** Hypotheses that score this much below the best are dropped, so a beam is one wide wherever the model is sure. */
const MARGIN = 2;
/** Every token lowers a text's probability. Without this much back, the text that leaves words out would win. */
const TOKEN_CREDIT = 0.4;
/** Hypotheses that end in so many equal tokens will go on alike, so only the better one is kept. */
const REJOINED = 2;
/** How many tokens one way of writing the same sound may be ahead of another. */
const LEAD = 3;
/** The longest run of tokens whose repetition counts as a loop. */
const LONGEST_LOOP = 40;

export function startBeam(input: Input): Hypothesis[] {
  return [{ text: [], score: 0, input }];
}

/** The hypotheses one token later, best first. */
export function advance(beam: Hypothesis[], predictions: Map<Input, Prediction>, rules: Rules): Hypothesis[] {
  const all = beam
    .flatMap((one) => (one.input ? extend(one, one.input, predictions.get(one.input)!, rules) : one))
    .sort(byScore);
  const floor = Math.max(...all.map(earned)) - MARGIN;
  const distinct: Hypothesis[] = [];
  for (const one of all.filter(({ score }) => score >= floor)) {
    const rival = distinct.findIndex((other) => betterOfRejoined(one, other));
    if (rival < 0) distinct.push(one);
    else distinct[rival] = betterOfRejoined(one, distinct[rival]!)!;
  }
  // Terms that are only begun may yet lose their bonus, so they take no place from those that do without one.
  const safe = distinct.filter((one) => earned(one) >= floor).sort((a, b) => earned(b) - earned(a));
  return [...new Set([...distinct.sort(byScore).slice(0, WIDTH), ...safe.slice(0, WIDTH)])].sort(byScore);
}

function byScore(a: Hypothesis, b: Hypothesis): number {
  return b.score - a.score;
}

function earned({ score, spelling }: Hypothesis): number {
  return score - (spelling?.advance ?? 0);
}

/** If one of the two has just arrived where the other is or has been, gives the one that scored better there. */
function betterOfRejoined(one: Hypothesis, other: Hypothesis): Hypothesis | undefined {
  for (let lead = 0; lead <= LEAD; lead++) {
    for (const [ahead, behind] of [
      [one, other],
      [other, one],
    ] as const) {
      const passed = ahead.text.slice(-REJOINED - lead, ahead.text.length - lead);
      const rejoined =
        passed.length === REJOINED &&
        passed.every(({ token }, index) => token === behind.text.at(index - REJOINED)?.token);
      if (rejoined && behind.input && ahead.spelling?.branch === behind.spelling?.branch)
        return passed.at(-1)!.score > behind.score ? ahead : behind;
    }
  }
  return undefined;
}

function extend(hypothesis: Hypothesis, input: Input, prediction: Prediction, rules: Rules): Hypothesis[] {
  const extended: Hypothesis[] = [];
  let floor = -Infinity;
  prediction.candidates.forEach((token, rank) => {
    const logProbability = prediction.logProbabilities[rank]!;
    const { spelling, bonus } = rules.follow(hypothesis.spelling, token);
    const score = hypothesis.score + logProbability + bonus + (token === rules.endToken ? 0 : TOKEN_CREDIT);
    // Stopping early always scores well, so it is no alternative: it has to be the model's first choice.
    if (score < floor || (token === rules.endToken && rank)) return;
    const text = [...hypothesis.text, { token, logProbability, alignment: prediction.alignment, score }];
    // A loop ends the text. What follows is then found to be skipped, and is heard again.
    const surplus = token === rules.endToken ? 1 : loopLength(text.map((written) => written.token));
    extended.push(
      surplus
        ? { text: text.slice(0, -surplus), score }
        : { text, score, spelling, input: { row: input.row, token, after: input } },
    );
    // Where the model would stop, all that it has to offer in place of that is to repeat or invent.
    floor = token === rules.endToken ? Infinity : Math.max(floor, earned(extended.at(-1)!) - MARGIN);
  });
  return extended;
}

/** How many tokens at the end only repeat what came before them, more often than people do. Mostly none. */
function loopLength(tokens: number[]): number {
  for (let period = 1; period <= LONGEST_LOOP; period++) {
    const length = period * Math.max(2, Math.ceil(12 / period));
    const start = tokens.length - length;
    if (start < period || tokens.at(-1) !== tokens.at(-1 - period)) continue;
    if (tokens.slice(start).every((token, index) => token === tokens[start + index - period])) return length;
  }
  return 0;
}
