export function transcriptRoute(id: string, cue?: number | string): string {
  return `/transcripts/${id}${cue ? `/${cue}` : ''}`;
}

/** The route for `shiftscribe://artifacts/ID#cue-N`, or for a bare `#cue-N` within `transcriptId`. */
export function routeOf(href: string, transcriptId?: string): string | undefined {
  const [match, id = transcriptId, cue] = /^(?:shiftscribe:\/\/artifacts\/([\w-]+))?(?:#cue-(\d+))?$/.exec(href) ?? [];
  return match && id ? transcriptRoute(id, cue) : undefined;
}

export function contentUrl(artifactId: string): string {
  return `/api/artifacts/${artifactId}/content`;
}

/** Hands text to the browser's, or the system's, save dialog. */
export function saveAs(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
