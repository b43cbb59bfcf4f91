import { createInstance } from 'i18next';
import { useTranslation } from 'react-i18next';

export type Language = 'en' | 'de';

/** `rows_one` and `rows_other` are asked for as `rows`, with a `count`. */
type KeyOf<Messages> = keyof Messages extends infer Key
  ? Key extends `${infer Stem}_${'one' | 'other'}`
    ? Stem
    : Key
  : never;

type Translate<Messages> = (key: KeyOf<Messages>, values?: Record<string, unknown>) => string;

/** A hook. Outside a component, `now` translates into the language of the moment. */
type UseText<Messages> = (() => Translate<Messages>) & { now: Translate<Messages> };

const i18n = createInstance();
void i18n.init({
  lng: systemLanguage(),
  resources: {},
  keySeparator: false,
  nsSeparator: false,
  // React escapes what it shows.
  interpolation: { escapeValue: false },
});

function systemLanguage(): Language {
  return navigator.language.startsWith('de') ? 'de' : 'en';
}

export function setLanguage(chosen?: Language | null): void {
  const language = chosen ?? systemLanguage();
  document.documentElement.lang = language;
  void i18n.changeLanguage(language);
}

export function useLanguage(): Language {
  return useTranslation(undefined, { i18n, useSuspense: false }).i18n.language as Language;
}

/** A folder's own words, in i18next's format. A key that the German lacks is a type error. */
export function defineMessages<Messages extends Record<string, string>>(
  namespace: string,
  messages: { en: Messages; de: Record<keyof NoInfer<Messages>, string> },
): UseText<Messages> {
  for (const [language, bundle] of Object.entries(messages)) i18n.addResourceBundle(language, namespace, bundle);
  const into = (language: Language | null): Translate<Messages> =>
    i18n.getFixedT(language, namespace) as unknown as Translate<Messages>;
  const translators = { en: into('en'), de: into('de') };
  const useText = (): Translate<Messages> => translators[useLanguage()];
  return Object.assign(useText, { now: into(null) });
}
