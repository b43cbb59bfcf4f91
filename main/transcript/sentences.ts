/** English and German short forms that seldom end a sentence. */
const ABBREVIATION =
  /^\(?(?:mrs?|ms|dr|prof|hr|fr|nr|ca|approx|bzw|ggf|evtl|inkl|vgl|vs|abt|tel|e\.g|i\.e|z\.b|d\.h|u\.a)\.$/i;

/** In German, a number with a full stop after one of these is an ordinal: "am 3. Mai". */
const BEFORE_ORDINAL = /^(?:am|im|vom|zum|zur|beim|ab|seit|der|die|das|den|dem|des|jede[nmrs]?)$/i;

/** Splits running text. Intl.Segmenter knows no abbreviations, so it would cut "Dr. Weber" and "z. B." in two. */
export function sentences(text: string): string[] {
  const words = text.split(/\s+/).filter(Boolean);
  const found: string[] = [];
  let first = 0;
  words.forEach((word, index) => {
    const next = words[index + 1];
    if (next !== undefined && !endsSentence(index > first ? words[index - 1]! : '', word, next)) return;
    found.push(words.slice(first, index + 1).join(' '));
    first = index + 1;
  });
  return found;
}

function endsSentence(previous: string, word: string, next: string): boolean {
  if (!/[.!?…。]["'”“’»«)\]]{0,3}$/.test(word)) return false;
  if (!word.endsWith('.')) return true;
  if (ABBREVIATION.test(word) || /^\p{Ll}\.$/u.test(word) || /^\p{Ll}\. \p{L}\.$/u.test(`${previous} ${word}`))
    return false;
  if (/^no\.$/i.test(word)) return !/^\d/.test(next);
  if (/^\d+\.$/.test(word) && (previous === '' || BEFORE_ORDINAL.test(previous))) return false;
  // Notes typed all in lower case have sentences too; a short word or an ellipsis before lower case is no end.
  return !/^\p{Ll}/u.test(next) || /^\p{L}{5,}\.$/u.test(word);
}
