import { z } from 'zod';
import { type Artifact, KINDS } from '../../artifacts/artifact.ts';
import type { StagedAudio } from '../../artifacts/audio-files.ts';
import { isTextType } from '../../artifacts/content.ts';
import { type ArtifactStore, type Deposit, notFound } from '../../artifacts/store.ts';
import { timeSchema } from '../../base/clock.ts';
import { Failure } from '../../base/failure.ts';
import { sha256 } from '../../base/hash.ts';
import { checkedLabels } from '../../base/labels.ts';
import { ACCOUNT_SCOPE_GRANT } from '../../flows/definition.ts';
import { transcriptType } from '../../transcript/read.ts';
import type { Caller } from '../caller.ts';
import { builtIn } from './tool.ts';

export const MAX_PAGE_BYTES = 1024 * 1024;

const STAGED = 'staged:';
const labels = z.record(z.string(), z.unknown()).transform(checkedLabels);
const mimeType = z.string().optional();

const blockSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.enum(['audio', 'image']), data: z.string(), mimeType: z.string() }),
  z.object({
    type: z.literal('resource'),
    resource: z.union([z.object({ text: z.string(), mimeType }), z.object({ blob: z.string(), mimeType })]),
  }),
  z.object({ type: z.literal('resource_link'), uri: z.string(), mimeType }),
]);

type Block = z.output<typeof blockSchema>;

/** How a program deposits audio that it has already written with `AudioFiles.stage`. */
export function stagedBlock({ sha256 }: StagedAudio, mediaType: string): Block {
  return { type: 'resource_link', uri: STAGED + sha256, mimeType: mediaType };
}

/** Out of scope looks the same as absent. */
function visibleArtifact(store: ArtifactStore, caller: Caller, id: string): Artifact | undefined {
  const artifact = store.find(id);
  return artifact?.agent_id === caller.agentId || caller.grants.includes(ACCOUNT_SCOPE_GRANT) ? artifact : undefined;
}

export const searchArtifacts = (store: ArtifactStore) =>
  builtIn({
    description: 'Finds artifacts by words, kind, labels and time, newest first.',
    input: z.object({
      q: z.string().max(500).optional().describe('Words that must all occur'),
      kind: z.array(z.enum(KINDS)).optional(),
      labels: labels.optional().describe('All must match; an empty value is ignored'),
      since: timeSchema.optional().describe('Inclusive'),
      until: timeSchema.optional().describe('Exclusive'),
      scope: z.enum(['own', 'account']).default('own'),
      limit: z.int().min(1).max(50).default(20),
      cursor: z.string().optional(),
    }),
    run({ scope, kind, ...query }, { caller }) {
      if (scope === 'account' && !caller.grants.includes(ACCOUNT_SCOPE_GRANT)) {
        throw new Failure(
          'account_scope_not_granted',
          `Reading every agent's artifacts needs the grant ${ACCOUNT_SCOPE_GRANT}. Give it in the app, or with --grant-account-scope.`,
        );
      }
      const page = store.index.search({ ...query, kinds: kind, agentId: scope === 'own' ? caller.agentId : undefined });
      for (const { id, excerpt } of page.items) if (excerpt) noteReader(store, caller, id);
      return { scope, returned: page.items.length, ...page };
    },
  });

export const getArtifact = (store: ArtifactStore) =>
  builtIn({
    description: "Reads an artifact's content, one page at a time. While it is truncated, go on from next_offset.",
    input: z.object({
      artifact_id: z.string(),
      max_bytes: z.int().min(1).max(MAX_PAGE_BYTES).default(65_536),
      offset: z.int().min(0).default(0),
    }),
    run({ artifact_id, max_bytes, offset }, { caller }) {
      const artifact = visibleArtifact(store, caller, artifact_id) ?? notFound();
      const isText = isTextType(artifact.content_type);
      const bytes = store.read(artifact, offset, max_bytes + 1);
      if (isText && continuesCharacter(bytes[0])) {
        throw new Failure(
          'invalid_request',
          'offset: this is inside a character. Use the next_offset of the previous page.',
        );
      }
      let length = Math.min(max_bytes, bytes.length);
      while (isText && continuesCharacter(bytes[length])) length--;
      const page = bytes.subarray(0, length);
      noteReader(store, caller, artifact_id);
      const truncated = offset + length < artifact.size_bytes;
      const content: { text?: string; blob?: string } = isText
        ? { text: page.toString() }
        : { blob: page.toString('base64') };
      return { artifact, ...content, truncated, next_offset: truncated ? offset + length : null };
    },
  });

export const depositArtifact = (store: ArtifactStore) =>
  builtIn({
    description: 'Stores one content block as a transcript, a document or audio.',
    input: z.object({
      content: blockSchema.meta({ type: 'object', description: 'One MCP content block, with its content in it' }),
      name: z.string(),
      kind: z.string().optional().describe(KINDS.join(', ')),
      labels: labels.optional(),
      parent_artifact_id: z.string().optional(),
      idempotency_key: z
        .string()
        .min(1)
        .max(200)
        .optional()
        .describe('A repeat with the same key returns the first deposit'),
    }),
    // Erasure does not reach an approval, so it holds no content. A run makes its content and parent anew on each pass.
    toApprove: ({ content, parent_artifact_id, ...described }, { runId }) =>
      runId ? described : { ...described, parent_artifact_id, content: `SHA-256 ${sha256(JSON.stringify(content))}` },
    run({ content, parent_artifact_id: parentId, idempotency_key: idempotencyKey, ...described }, { caller }) {
      if (parentId !== undefined && !visibleArtifact(store, caller, parentId)) {
        throw new Failure('artifact_parent_invalid', 'The parent does not exist, or is out of your scope.');
      }
      if (content.type === 'resource_link' && !caller.runId) throw linkRefusal();
      const owner = { agentId: caller.agentId, sessionId: caller.sessionId };
      return store.deposit({ ...described, ...owner, ...unpack(store, content, described), parentId, idempotencyKey });
    },
  });

function noteReader(store: ArtifactStore, { runId, name }: Caller, id: string): void {
  if (!runId) store.noteDisclosure(id, 'agent', name);
}

function continuesCharacter(byte = 0): boolean {
  return byte >> 6 === 0b10;
}

function linkRefusal(): Failure {
  return new Failure('invalid_request', 'content: links are not followed. Send the content itself.');
}

/** `Buffer.from` would skip what is not base64, and so store something else than was meant. */
function fromBase64(data: string): Buffer {
  try {
    return Buffer.from(atob(data), 'latin1');
  } catch {
    throw new Failure('invalid_request', 'content: this is not base64.');
  }
}

function unpack(
  store: ArtifactStore,
  block: Block,
  { name, kind }: Pick<Deposit, 'name' | 'kind'>,
): Pick<Deposit, 'content' | 'mediaType'> {
  if (block.type === 'resource_link') {
    const staged = block.uri.startsWith(STAGED) && store.audio.claim(block.uri.slice(STAGED.length));
    if (!staged) throw linkRefusal();
    return { content: staged, mediaType: block.mimeType ?? '' };
  }
  const part = block.type === 'resource' ? block.resource : block;
  const declared = 'mimeType' in part ? part.mimeType : undefined;
  if (!('text' in part)) {
    return { content: fromBase64('blob' in part ? part.blob : part.data), mediaType: declared ?? '' };
  }
  const isMarkdown = kind !== 'transcript' && /\.md$/i.test(name);
  const evident = isMarkdown ? 'text/markdown' : kind === 'document' ? 'text/plain' : transcriptType(part.text);
  return { content: Buffer.from(part.text), mediaType: declared ?? evident };
}
