import type { PrivateKind } from './built-in/reading.ts';

/** The fixed words of a summary, and the placeholders for private details. */
export interface Wording extends Record<PrivateKind, string> {
  title: string;
  hazards: string;
  work: string;
  decisions: string;
  state: string;
  fixed: string;
  /** Says only what was picked out, since a hazard may have been missed or never mentioned. */
  noHazards: string;
  noFindings: string;
  noSpeech: string;
}

const ENGLISH: Wording = {
  title: 'Handover summary',
  hazards: 'Hazards',
  work: 'Open work',
  decisions: 'Decisions needed',
  state: 'State of the plant',
  fixed: 'Fixed',
  noHazards: 'No open hazard was picked out of this handover.',
  noFindings: 'No hazard, open work, decision or report on the plant was picked out of this transcript.',
  noSpeech: 'No speech was found.',
  name: 'name',
  contact: 'contact',
  health: 'health detail',
};

export const WORDINGS: Record<string, Wording> = {
  en: ENGLISH,
  de: {
    title: 'Zusammenfassung der Übergabe',
    hazards: 'Gefahren',
    work: 'Offene Arbeiten',
    decisions: 'Zu entscheiden',
    state: 'Stand im Betrieb',
    fixed: 'Behoben',
    noHazards: 'In dieser Übergabe wurde keine offene Gefahr erkannt.',
    noFindings:
      'In diesem Transkript wurden weder Gefahren noch offene Arbeiten, Entscheidungen oder Meldungen erkannt.',
    noSpeech: 'Es wurde keine Sprache gefunden.',
    name: 'Name',
    contact: 'Kontakt',
    health: 'Gesundheitsangabe',
  },
  fr: {
    title: 'Résumé de la relève',
    hazards: 'Dangers',
    work: 'Travaux à faire',
    decisions: 'Décisions à prendre',
    state: 'État du site',
    fixed: 'Résolu',
    noHazards: 'Aucun danger en cours n’a été repéré dans cette relève.',
    noFindings: 'Aucun danger, travail à faire, décision ou point sur le site n’a été repéré dans cette transcription.',
    noSpeech: 'Aucune parole n’a été détectée.',
    name: 'nom',
    contact: 'coordonnées',
    health: 'donnée de santé',
  },
  es: {
    title: 'Resumen del relevo',
    hazards: 'Peligros',
    work: 'Trabajo pendiente',
    decisions: 'Decisiones pendientes',
    state: 'Estado de la planta',
    fixed: 'Resuelto',
    noHazards: 'No se detectó ningún peligro pendiente en este relevo.',
    noFindings: 'No se detectaron peligros, trabajos, decisiones ni novedades de la planta en esta transcripción.',
    noSpeech: 'No se detectó voz.',
    name: 'nombre',
    contact: 'contacto',
    health: 'dato de salud',
  },
};

export function wordingOf(language: string): Wording {
  return Object.hasOwn(WORDINGS, language) ? WORDINGS[language]! : ENGLISH;
}
