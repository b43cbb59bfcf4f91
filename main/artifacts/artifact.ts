import type { Timestamp } from '../base/clock.ts';
import type { Labels } from '../base/labels.ts';

export const KINDS = ['transcript', 'document', 'audio'] as const;
export type Kind = (typeof KINDS)[number];

export interface ResourceLink {
  type: 'resource_link';
  uri: string;
  name: string;
  mimeType: string;
  size: number;
}

/** An artifact's descriptor, as tools, the API and the command line give it. */
export interface Artifact {
  id: string;
  runtime_session_id: string;
  kind: Kind;
  name: string;
  content_type: string;
  size_bytes: number;
  sha256: string;
  labels: Labels;
  agent_id: string;
  parent_artifact_id: string | null;
  availability: 'available' | 'expired';
  legal_hold: boolean;
  created_at: Timestamp;
  content_block: ResourceLink;
}

export type ArtifactRow = Omit<Artifact, 'content_block'> & { seq: number; idempotency_key: string | null };

const ARTIFACT_URI_PREFIX = 'shiftscribe://artifacts/';

export function artifactUri(id: string, cue?: number): string {
  return `${ARTIFACT_URI_PREFIX}${id}${cue ? `#cue-${cue}` : ''}`;
}

/** Points a summary's `#cue-N` links at its transcript. */
export function linkCues(summary: string, transcriptId: string): string {
  return summary.replaceAll('](#cue-', `](${artifactUri(transcriptId)}#cue-`);
}

/** The ids of the artifacts that a text links to. */
export function linkedArtifacts(text: string): Set<string> {
  return new Set(text.match(new RegExp(`(?<=${ARTIFACT_URI_PREFIX})[0-9a-f-]{36}`, 'g')));
}

export function describeArtifact({ seq, idempotency_key, ...row }: ArtifactRow): Artifact {
  const { id, name, content_type: mimeType, size_bytes: size } = row;
  return { ...row, content_block: { type: 'resource_link', uri: artifactUri(id), name, mimeType, size } };
}
