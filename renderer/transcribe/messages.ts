import { defineMessages } from '../shared/i18n.ts';

export const useText = defineMessages('transcribe', {
  en: {
    title: 'Transcribe',
    description: 'Add a handover that was recorded or written down elsewhere.',
    drop: 'Drop a recording here, or click to choose',
    formats: 'MP3, M4A, WAV, OGG and most others, or a transcript as VTT, SRT or TXT',
    consentHelp: 'The consent basis is the agreement that allows recording at this site. Nothing is stored without it.',
    import: 'Import',
    sending: 'Being read',
    stored: 'Stored',
    remove: 'Remove {{name}}',
    open: 'Open transcript',
    recent: 'Recent recordings',
    needsAnswer: 'Answer its question',
    recording: 'Recording',
  },
  de: {
    title: 'Transkribieren',
    description: 'Fügen Sie eine Übergabe hinzu, die anderswo aufgenommen oder aufgeschrieben wurde.',
    drop: 'Aufnahme hier ablegen oder zum Auswählen klicken',
    formats: 'MP3, M4A, WAV, OGG und die meisten anderen, oder ein Transkript als VTT, SRT oder TXT',
    consentHelp:
      'Die Grundlage ist die Vereinbarung, die Aufnahmen an diesem Standort erlaubt. Ohne sie wird nichts gespeichert.',
    import: 'Importieren',
    sending: 'Wird eingelesen',
    stored: 'Gespeichert',
    remove: '{{name}} entfernen',
    open: 'Transkript öffnen',
    recent: 'Letzte Aufnahmen',
    needsAnswer: 'Rückfrage beantworten',
    recording: 'Aufnahme',
  },
});
