import { defineMessages } from './i18n.ts';

export const useFindingText = defineMessages('findings', {
  en: {
    shifts: '{{count}} shifts running',
    shiftsBrief: '{{count}} shifts',
    back: 'Has come back',
    before: 'Also said in other handovers',
    wrongJoin: 'Not the same matter?',
    ticket: 'Its ticket',
    reclassify: 'Change class',
    class: 'What is it?',
    topic: 'Topic',
    action: 'Work that is still to be done. It becomes an open item.',
    suggestion: 'Something worth following up. It becomes an open item.',
    info: 'Nobody needs to act. It is dismissed.',
  },
  de: {
    shifts: '{{count}} Schichten in Folge',
    shiftsBrief: '{{count}} Schichten',
    back: 'Erneut aufgetreten',
    before: 'Auch in anderen Übergaben genannt',
    wrongJoin: 'Nicht dieselbe Sache?',
    ticket: 'Ticket dazu',
    reclassify: 'Anders einstufen',
    class: 'Worum handelt es sich?',
    topic: 'Thema',
    action: 'Arbeit, die noch zu tun ist. Sie wird ein offener Punkt.',
    suggestion: 'Etwas, dem man nachgehen sollte. Es wird ein offener Punkt.',
    info: 'Niemand muss etwas tun. Es wird verworfen.',
  },
});
