const english = {
  open: 'Open Shiftscribe',
  attention: (count: number) => (count ? `${count} to decide` : 'Nothing to decide'),
  hazards: (count: number) => (count === 1 ? 'A hazard needs a decision' : `${count} hazards need a decision`),
  recording: 'Recording',
  quitWhileRecording: 'A handover is being recorded. What has been recorded so far is kept if you quit.',
  keepRecording: 'Keep recording',
  cannotStart: 'Shiftscribe cannot start',
  about: 'About Shiftscribe',
  close: 'Close window',
  quit: 'Quit',
  edit: 'Edit',
  undo: 'Undo',
  redo: 'Redo',
  cut: 'Cut',
  copy: 'Copy',
  paste: 'Paste',
  selectAll: 'Select all',
  view: 'View',
  zoomIn: 'Larger',
  zoomOut: 'Smaller',
  resetZoom: 'Actual size',
  togglefullscreen: 'Full screen',
  reload: 'Reload',
};

export type Words = typeof english;

const german: Words = {
  open: 'Shiftscribe öffnen',
  attention: (count) => (count ? `${count} zu entscheiden` : 'Nichts zu entscheiden'),
  hazards: (count) =>
    count === 1 ? 'Eine Gefahr wartet auf Entscheidung' : `${count} Gefahren warten auf Entscheidung`,
  recording: 'Aufnahme läuft',
  quitWhileRecording: 'Eine Übergabe wird gerade aufgenommen. Das bisher Aufgenommene bleibt beim Beenden erhalten.',
  keepRecording: 'Weiter aufnehmen',
  cannotStart: 'Shiftscribe kann nicht starten',
  about: 'Über Shiftscribe',
  close: 'Fenster schließen',
  quit: 'Beenden',
  edit: 'Bearbeiten',
  undo: 'Rückgängig',
  redo: 'Wiederholen',
  cut: 'Ausschneiden',
  copy: 'Kopieren',
  paste: 'Einfügen',
  selectAll: 'Alles auswählen',
  view: 'Ansicht',
  zoomIn: 'Größer',
  zoomOut: 'Kleiner',
  resetZoom: 'Originalgröße',
  togglefullscreen: 'Vollbild',
  reload: 'Neu laden',
};

/** What the tray, menus and dialogs say. They follow the operating system's language, as its own do. */
export function wordsFor(locale: string): Words {
  return locale.startsWith('de') ? german : english;
}
