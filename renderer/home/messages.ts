import { defineMessages } from '../shared/i18n.ts';

export const useText = defineMessages('home', {
  en: {
    title: 'Home',
    addFile: 'Add a recording',
    missing: 'No handover from {{shift}}.',
    missingDetail: 'The shift ended at {{time}}.',
    attention: 'Needs attention',
    nothing: 'Nothing needs a decision.',
    showAll: 'Show all {{count}}',
    waiting_one: '{{count}} approved action is waiting to be sent',
    waiting_other: '{{count}} approved actions are waiting to be sent',
    latest: 'Latest handovers',
    noHandover: 'No handover has been given yet.',
    next: 'Next evaluation: {{time}}',
    started: 'The evaluation has started. What it finds appears in Attention.',
  },
  de: {
    title: 'Start',
    addFile: 'Aufnahme hinzufügen',
    missing: 'Keine Übergabe von {{shift}}.',
    missingDetail: 'Die Schicht endete um {{time}} Uhr.',
    attention: 'Zu prüfen',
    nothing: 'Es gibt nichts zu entscheiden.',
    showAll: 'Alle {{count}} anzeigen',
    waiting_one: '{{count}} freigegebene Maßnahme wartet auf den Versand',
    waiting_other: '{{count}} freigegebene Maßnahmen warten auf den Versand',
    latest: 'Letzte Übergaben',
    noHandover: 'Es gibt noch keine Übergabe.',
    next: 'Nächste Auswertung: {{time}}',
    started: 'Die Auswertung läuft. Was sie findet, erscheint unter „Zu prüfen“.',
  },
});
