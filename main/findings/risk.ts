import type { StoredFinding } from './findings.ts';

export type Risk = 'override' | 'hazard';

/** A protection that is out of action, or a machine that runs without its automatic control. Not a "bypass valve". */
const OVERRIDE =
  /\boverrid|\bbypass(?:ed|ing)\b|\b(?:on|in|im) bypass\b|\bjumpered\b|\b(?:bridged|linked|jumped) out\b|\bdefeated\b|\binhibited\b|\bin (?:manual|hand) mode\b|\b(?:running|runs|is|still) (?:in|on) manual\b|überbrückt|überbrückung|gebrückt|handbetrieb/i;

/** Whether a finding is too dangerous to wait for a decision. An override counts whatever its topic. */
export function riskOf({ topic, quote }: Pick<StoredFinding, 'topic' | 'quote'>): Risk | undefined {
  if (OVERRIDE.test(quote)) return 'override';
  return topic === 'safety' ? 'hazard' : undefined;
}
