import { EDITION, type Signature } from '../matter.ts';
import { termsIn } from './numbers.ts';
import type { Judgement, Reading } from './reading.ts';

/** Words that say nothing about which matter is meant. */
const COMMON = new Set(
  `about after again all and another any are around back because been before being but can come could did didn does doesn
   don down every fixed for from get gets going gone got had has have her here him his how into isn just keeps know last
   like look morning more need needs new night not now off only onto other our out over put really right said same say
   says she shift should since some somebody someone something still than that the their them then there they thing think
   this time times today tonight too until very want wants was way well went were what when where which who why will with
   won would yeah yes yesterday yet you your
   almost broken left low nearly order ordered ordering please repair repairing replace replacing
   bestellen fast kaputt nachbestellen reparieren
   aber alle alles also auch auf aus bei beim bis bitte das dass dem den denn der des die doch drin durch ein eine einem
   einen einer geht gestern gibt hab habe haben halt hat heute hier ich ihr immer ist jemand jetzt kann kein keine kommt
   läuft mal man mehr mit muss müssen nach nacht neu neue nicht nichts noch nur oder schicht schon seit sich sie sind soll
   steht über und uns vom von vor war was weil wenn werden wie wieder wir wird zum zur`.split(/\s+/),
);

/** Words that may stand between a thing and its number. */
const NUMBER_SIGNS = new Set(['number', 'no', 'nummer', 'nr']);

/** Comparing two signatures takes the product of their lengths, so these are bounded. */
const MOST_WORDS = 300;
const WORD_CHARACTERS = 60;

export function writeSignature(readings: Reading[], { meaning, returning }: Judgement): string {
  const spoken = readings.flatMap((reading) => reading.words).filter((word) => !word.private);
  const words = spoken.slice(0, MOST_WORDS).filter(({ text }) => text.length <= WORD_CHARACTERS);
  const salience = new Map<string, number>();
  for (const word of words) {
    for (const term of termsIn(word.text)) salience.set(term, Math.max(word.salience, salience.get(term) ?? 0));
  }
  // "Bay C" is numbered as much as "bay 3" is.
  const text = words.map(({ text }) => text).join(' ');
  const sequence = termsIn(
    text.replace(/(?<=\p{Ll} )[A-HJ-Z](?![\p{L}\d'’-])/gu, (letter) => `00${letter.charCodeAt(0)}`),
  ).filter((term) => !NUMBER_SIGNS.has(term));
  const weightOf = (term: string): number => Math.round(100 * (salience.get(term) ?? 0.5)) / 100;
  const isNumber = (term: string): boolean => /^\d/.test(term);
  const isTelling = (term: string): boolean => term.length > 2 && !COMMON.has(term) && !isNumber(term);

  const signature: Signature = {
    edition: EDITION,
    returning: Math.round(100 * returning) / 100,
    meaning: Buffer.from(Int8Array.from(meaning, (value) => Math.round(127 * value)).buffer).toString('base64'),
    terms: [...new Set(sequence.filter(isTelling))].map((term) => [term, weightOf(term)]),
    numbers: sequence.flatMap((term, index) => {
      const before = sequence[index - 1] ?? '';
      const isThing =
        isTelling(before) || (/^\p{L}{1,2}$/u.test(before) && new RegExp(`\\b${before}-?${term}`, 'i').test(text));
      return isNumber(term) ? [[term, weightOf(term), isThing ? before : '']] : [];
    }),
  };
  return JSON.stringify(signature);
}
