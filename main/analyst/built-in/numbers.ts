const UNITS = {
  en: 'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen',
  de: 'null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn',
};
const TENS = {
  en: 'twenty thirty forty fifty sixty seventy eighty ninety',
  de: 'zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig',
};

/** The English and German words for 0 to 99. Machines, doors and aisles are numbered in this range. */
const VALUES = new Map([['zwo', 2]]);
for (const language of ['en', 'de'] as const) {
  const units = UNITS[language].split(' ');
  units.forEach((word, value) => VALUES.set(word, value));
  TENS[language].split(' ').forEach((ten, index) => {
    VALUES.set(ten, 20 + 10 * index);
    units.slice(1, 10).forEach((unit, rest) => {
      const word = language === 'en' ? `${ten}${unit}` : `${unit.replace('eins', 'ein')}und${ten}`;
      VALUES.set(word, 21 + 10 * index + rest);
    });
  });
}

const SPLIT_NUMBER = new RegExp(`(${TENS.en.replaceAll(' ', '|')})[ -](${UNITS.en.split(' ', 10).join('|')})\\b`, 'g');

/** The words of `text` in lower case, with numbers in digits: "Valve forty-three" and "valve 43" come out the same. */
export function termsIn(text: string): string[] {
  const terms =
    text
      .toLowerCase()
      .replace(SPLIT_NUMBER, '$1$2')
      .match(/\p{L}+|\d+/gu) ?? [];
  return terms.map((term) => String(VALUES.get(term) ?? term));
}

export function figuresIn(text: string): string[] {
  return termsIn(text).filter((term) => /^\d/.test(term));
}
