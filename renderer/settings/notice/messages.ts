import { defineMessages } from '../../shared/i18n.ts';

export const useText = defineMessages('notice', {
  en: {
    title: 'How shift handovers are recorded here',
    audience: 'For staff and the works council. It follows this workstation’s settings on {{date}}.',
    recorded: 'What is recorded',
    spoken:
      'The spoken handover, when someone starts a recording or brings in a file. A recording in progress is marked on the screen.',
    watched: 'Recordings that are copied into {{folder}}.',
    made: 'From it come a transcript, a summary, and findings such as hazards and open work. A person decides what is done about each.',
    names:
      'A transcript holds whatever was said, names included. In summaries and tickets, names, contact details and health details are masked automatically, which can miss some.',
    noRanking: 'Nobody is identified by their voice, and no chart ranks people or crews.',
    basis: 'Consent basis at {{site}}: {{basis}}.',
    basisAsked: 'asked for with each recording',
    kept: 'What is kept, and for how long',
    noAudio:
      'Audio: not kept. It is removed once it is transcribed. If that fails or finds no speech, it stays for 72 hours.',
    audio: 'Audio: {{period}}.',
    periods: 'Transcripts: {{transcripts}}. Reports: {{reports}}. Backups: {{backups}}.',
    longer:
      'What is under legal hold or still open is kept longer. Who decided what, and when, is kept for good, without the words of the handover.',
    sent: 'What leaves this computer',
    nothingSent: 'No audio and no text is sent anywhere. Transcribing and evaluating are done on this computer.',
    languageModel: 'Whole transcripts go to the language model at {{host}}.',
    audioServer: 'Recordings are handled by the system “{{name}}”.',
    actions: 'An action that a person has approved goes to “{{name}}”, with site, shift and a masked quote.',
    hazards_one: 'A hazard that nobody has decided within an hour is sent as a ticket without an approval.',
    hazards_other: 'A hazard that nobody has decided within {{count}} hours is sent as a ticket without an approval.',
    agentAll: 'The program “{{name}}” may read all transcripts.',
    agentOwn: 'The program “{{name}}” has access, but reads only what it has stored itself.',
    backupFolder: 'Backups are written to {{folder}}.',
    who: 'Who can see and erase it',
    readers: 'Anyone who can use this workstation can read the transcripts.',
    noPins: 'No PINs are set up, so they can also decide, export and erase.',
    administrators: 'Deciding needs a PIN. Settings, export and erasure need an administrator: {{names}}.',
    erasure:
      'A recording can be erased with all that came from it, in the backups too. The receipt lists any copies elsewhere.',
  },
  de: {
    title: 'Wie Schichtübergaben hier aufgenommen werden',
    audience: 'Für Belegschaft und Betriebsrat. Stand der Einstellungen dieses Rechners: {{date}}.',
    recorded: 'Was aufgenommen wird',
    spoken:
      'Die gesprochene Übergabe, wenn jemand eine Aufnahme startet oder eine Datei ablegt. Eine laufende Aufnahme wird am Bildschirm angezeigt.',
    watched: 'Aufnahmen, die nach {{folder}} kopiert werden.',
    made: 'Daraus entstehen ein Transkript, eine Zusammenfassung und Befunde wie Gefahren und offene Arbeiten. Was daraus folgt, entscheidet ein Mensch.',
    names:
      'Ein Transkript enthält alles Gesagte, auch Namen. In Zusammenfassungen und Tickets werden Namen, Kontaktdaten und Gesundheitsangaben automatisch unkenntlich gemacht; dabei kann etwas übersehen werden.',
    noRanking: 'Niemand wird an der Stimme erkannt, und kein Diagramm vergleicht Personen oder Teams.',
    basis: 'Grundlage der Einwilligung am Standort {{site}}: {{basis}}.',
    basisAsked: 'wird bei jeder Aufnahme erfragt',
    kept: 'Was wie lange aufbewahrt wird',
    noAudio:
      'Ton: wird nicht aufbewahrt, sondern nach dem Transkribieren entfernt. Schlägt das fehl oder ist keine Sprache zu hören, bleibt er 72 Stunden.',
    audio: 'Ton: {{period}}.',
    periods: 'Transkripte: {{transcripts}}. Berichte: {{reports}}. Sicherungen: {{backups}}.',
    longer:
      'Was unter Löschsperre steht oder noch offen ist, bleibt länger. Wer wann was entschieden hat, bleibt dauerhaft, ohne den Wortlaut der Übergabe.',
    sent: 'Was diesen Computer verlässt',
    nothingSent:
      'Weder Ton noch Text wird irgendwohin gesendet. Transkribiert und ausgewertet wird auf diesem Computer.',
    languageModel: 'Ganze Transkripte gehen an das Sprachmodell unter {{host}}.',
    audioServer: 'Aufnahmen werden vom System „{{name}}“ verarbeitet.',
    actions:
      'Eine von einem Menschen freigegebene Maßnahme geht an „{{name}}“, mit Standort, Schicht und einem bereinigten Zitat.',
    hazards_one:
      'Eine Gefahr, über die binnen einer Stunde niemand entschieden hat, geht ohne Freigabe als Ticket hinaus.',
    hazards_other:
      'Eine Gefahr, über die binnen {{count}} Stunden niemand entschieden hat, geht ohne Freigabe als Ticket hinaus.',
    agentAll: 'Das Programm „{{name}}“ darf alle Transkripte lesen.',
    agentOwn: 'Das Programm „{{name}}“ hat Zugang, liest aber nur, was es selbst gespeichert hat.',
    backupFolder: 'Sicherungen werden nach {{folder}} geschrieben.',
    who: 'Wer es sehen und löschen kann',
    readers: 'Wer diesen Rechner benutzen kann, kann die Transkripte lesen.',
    noPins: 'Da keine PINs eingerichtet sind, kann diese Person auch entscheiden, exportieren und löschen.',
    administrators:
      'Entscheiden geht nur mit PIN. Einstellungen, Export und Löschen sind der Administration vorbehalten: {{names}}.',
    erasure:
      'Eine Aufnahme lässt sich mit allem, was daraus entstand, löschen, auch in den Sicherungen. Der Beleg nennt Kopien an anderer Stelle.',
  },
});
