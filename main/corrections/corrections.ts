import { parse } from 'node:path';
import type { Analysis } from '../analyst/analysis.ts';
import { type Artifact, linkCues } from '../artifacts/artifact.ts';
import { checkSize } from '../artifacts/content.ts';
import { versionsOf } from '../artifacts/versions.ts';
import { Failure } from '../base/failure.ts';
import { evaluationSettings } from '../flows/definition.ts';
import { raiseFindings } from '../items/raise-findings.ts';
import { raiserOf, type ReviewParts } from '../items/review.ts';
import type { Settings } from '../settings/settings.ts';
import { parseTranscript } from '../transcript/read.ts';
import { discardDraft, draftOf, extendDraft } from './drafts.ts';
import { type CueEdit, editCues, type Edits, writeVersion } from './edit-cues.ts';
import { type VocabularyOffer, vocabularyOffers } from './vocabulary.ts';

interface CorrectionParts extends ReviewParts {
  settings: Settings;
}

/**
 * Stores a corrected transcript as a child of the version that it replaces, with a new summary. If that version has been
 * evaluated, what only the correction reveals is raised at once. If not, the flows will meet this one in its place.
 */
export async function correctTranscript(
  parts: CorrectionParts,
  id: string,
  edits: Edits,
  by: string,
): Promise<{ artifact: Artifact; offers: VocabularyOffer[] }> {
  const { db, artifacts, analyst, settings, audit } = parts;
  const before = parseTranscript(artifacts.text(correctable(parts, id)));
  const transcript = { ...before, cues: editCues(before.cues, edits) };
  const { text, mediaType, extension } = writeVersion(transcript);
  checkSize('transcript', Buffer.byteLength(text));
  const definition = raiserOf(parts, id)?.definition;
  const languageModel = settings.values.language_model ?? undefined;
  artifacts.noteLanguageModel(id, languageModel);
  const analysis = await analyst.analyze(transcript, {
    languageModel,
    instructions: definition && evaluationSettings(definition).instructions,
  });

  return db.transaction(() => {
    // Someone may have corrected, moved or erased it meanwhile.
    const earlier = correctable(parts, id);
    const { name } = parse(earlier.name);
    const same = { agentId: earlier.agent_id, sessionId: earlier.runtime_session_id, labels: earlier.labels };
    const artifact = artifacts.deposit({
      ...same,
      name: `${name}.${extension}`,
      kind: 'transcript',
      mediaType,
      content: Buffer.from(text),
      parentId: id,
    });
    const summary = artifacts.deposit({
      ...same,
      name: `${name}-summary.md`,
      mediaType: 'text/markdown',
      content: Buffer.from(linkCues(analysis.summary, artifact.id)),
      parentId: artifact.id,
    });
    db.insert('replacements', { artifact_id: id, replaced_by: artifact.id, corrected_by: by });
    const oldSummary = artifacts.children(id).find(({ content_type }) => content_type === 'text/markdown');
    if (oldSummary)
      db.insert('replacements', { artifact_id: oldSummary.id, replaced_by: summary.id, corrected_by: by });
    extendDraft(db, artifact.id, transcript.cues, draftOf(db, id));
    discardDraft(db, id);
    carryEvaluation(parts, id, artifact, analysis);
    audit.record(by, 'transcript.corrected', id, { version: artifact.id });
    const known = settings.site(earlier.labels.site ?? '')?.vocabulary ?? [];
    return { artifact, offers: vocabularyOffers(before.cues, transcript.cues, known) };
  });
}

export function draftCorrections(parts: CorrectionParts, id: string, edits: CueEdit[]): void {
  extendDraft(parts.db, id, parseTranscript(parts.artifacts.text(correctable(parts, id))).cues, edits);
}

function correctable({ artifacts, db }: CorrectionParts, id: string): Artifact {
  const artifact = artifacts.get(id);
  if (artifact.kind !== 'transcript') throw new Failure('invalid_request', 'Only a transcript can be corrected.');
  if (versionsOf(db, id).at(-1)?.id !== id)
    throw new Failure('version_outdated', 'This transcript has been corrected since. Open its latest version.');
  return artifact;
}

function carryEvaluation(parts: CorrectionParts, earlierId: string, corrected: Artifact, analysis: Analysis): void {
  const { findings, items } = parts;
  const evaluations = findings.evaluations(earlierId);
  if (!evaluations.length) return;
  findings.record(corrected, { analysis, truncated: false });
  for (const { flow_id, run_id } of evaluations) findings.claim(corrected.id, flow_id, run_id);
  for (const finding of findings.of(corrected.id)) {
    const mention = items.mentionOf(finding);
    if (mention && mention.class === finding.class) items.replaceMention(mention.id, finding.id);
  }
  raiseFindings(raiserOf(parts, corrected.id)!, [corrected.id]);
}
