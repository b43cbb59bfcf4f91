export const NOTES_LINK = 'shiftscribe://notes';

export const LINK_TEMPLATES = {
  artifacts: "An artifact's whole content",
  requests: 'A question or approval of yours, with its outcome',
  runs: 'A run that you started, with its result',
};

type Kind = keyof typeof LINK_TEMPLATES;

export function linkTo(kind: Kind, id: string): string {
  return `shiftscribe://${kind}/${id}`;
}

/** A fragment, such as an artifact link's cue, is left out. */
export function parseLink(link: string): { kind?: string; id: string } {
  const [, kind, id = ''] = /^shiftscribe:\/\/(\w+)\/([^#]*)/.exec(link) ?? [];
  return { kind, id };
}
