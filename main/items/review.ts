import { randomUUID } from 'node:crypto';
import type { Analyst, FindingClass, Topic } from '../analyst/analysis.ts';
import type { AuditTrail } from '../audit/trail.ts';
import { Failure } from '../base/failure.ts';
import type { Database } from '../db/database.ts';
import type { Coverage } from '../findings/coverage.ts';
import type { StoredFinding } from '../findings/findings.ts';
import { outcomeOf } from '../findings/outcome.ts';
import { riskOf } from '../findings/risk.ts';
import { allowedTools } from '../flows/definition.ts';
import type { Flows } from '../flows/flows.ts';
import { parseTranscript } from '../transcript/read.ts';
import { accept } from './decisions.ts';
import { hasEnded, type Mention, type OpenItem } from './item.ts';
import { placeFindings } from './place-findings.ts';
import { raiseAction, type Raiser } from './raise-findings.ts';

export interface ReviewParts extends Omit<Raiser, 'caller' | 'definition'> {
  db: Database;
  flows: Flows;
  analyst: Analyst;
  audit: AuditTrail;
  coverage(): Coverage;
}

export interface Missed {
  transcript_id: string;
  cues: number[];
  class: Exclude<FindingClass, 'info'>;
  topic: Topic;
  title?: string;
}

const TITLE_LENGTH = 100;

/** Raises outside any run, with the tools and settings of the flow that has evaluated a transcript, or that will. */
export function raiserOf(parts: ReviewParts, transcriptId: string): Raiser | undefined {
  const { findings, flows, artifacts } = parts;
  const [evaluation] = findings.evaluations(transcriptId);
  const flow = evaluation ? flows.get(evaluation.flow_id) : parts.coverage().flowsFor(artifacts.get(transcriptId))[0];
  if (!flow) return undefined;
  const { id: agentId, definition, grants } = flow;
  const caller = { name: definition.name, sessionId: randomUUID(), agentId, tools: allowedTools(definition), grants };
  return { ...parts, caller, definition };
}

/** How a reviewer puts the analyst right. What they vouch for is open at once; a ticket for it still needs approving. */
export class Review {
  readonly #parts: ReviewParts;

  constructor(parts: ReviewParts) {
    this.#parts = parts;
  }

  async raiseMissed({ transcript_id, title, ...judged }: Missed, by: string): Promise<StoredFinding> {
    const { db, artifacts, findings, items, analyst, audit } = this.#parts;
    const transcript = artifacts.get(transcript_id);
    const all = transcript.kind === 'transcript' ? parseTranscript(artifacts.text(transcript)).cues : [];
    const cues = [...new Set(judged.cues)].sort((a, b) => a - b);
    if (cues.some((cue) => !all[cue - 1]))
      throw new Failure('invalid_request', `cues: this transcript has ${all.length} cues, counted from 1.`);
    const passage = cues.map((cue) => all[cue - 1]!);
    const quote = passage.map(({ text }) => text).join(' ');
    const maskedQuote = await analyst.mask(quote);
    const named = title
      ? await analyst.mask(title)
      : ((await analyst.analyze({ cues: passage })).findings[0]?.title ?? shortened(maskedQuote));
    const words = { title: named, quote, maskedQuote, signature: await analyst.sign(quote) };

    return db.transaction(() => {
      const isRaised = (other: StoredFinding): boolean =>
        other.class !== 'info' && other.topic === judged.topic && other.quote === quote && !!items.mentionOf(other);
      if (findings.acrossVersions(transcript_id).some(isRaised))
        throw new Failure('already_decided', 'This passage has already been raised. Open its item.');
      const finding = findings.add(artifacts.get(transcript_id), { ...judged, ...words, cues, resolves: false });
      // The reviewer has seen what was found in this transcript, and says that this is something else.
      placeFindings(items, [[finding]], ({ artifact_id }) => artifact_id !== transcript_id);
      this.#vouchFor(finding, by);
      audit.record(by, 'finding.raised', finding.id);
      return finding;
    });
  }

  /** To `info` dismisses a finding. Any other class accepts it. */
  reclassify(id: string, changes: { class: FindingClass; topic?: Topic }, by: string): void {
    const { db, findings, items, audit } = this.#parts;
    db.transaction(() => {
      findings.reclassify(findings.get(id), changes);
      const finding = findings.get(id);
      const mention = items.mentionOf(finding);
      if (mention?.role === 'fix') items.detach(mention.id);
      this.#withdraw(finding, by);
      if (finding.class !== 'info') this.#vouchFor(finding, by);
      else if (mention && mention.role !== 'fix') this.#drop(mention, by);
      audit.record(by, 'finding.reclassified', id, changes);
    });
  }

  /** Undoes a wrong join: the finding becomes a matter of its own. */
  split(id: string, by: string): void {
    const { db, findings, items, audit } = this.#parts;
    const mention = items.mentionOf(findings.get(id));
    const item = mention && items.get(mention.item_id);
    if (!item || items.history(item.matter_id)[0]?.id === mention.id)
      throw new Failure('invalid_request', 'This finding was not joined to an earlier one. Split off the later one.');
    db.transaction(() => {
      audit.record(by, 'finding.split_off', id, { item: item.id });
      if (mention.role === 'first') return items.update(item.id, { matter_id: randomUUID() });
      items.detach(mention.id);
      if (mention.role === 'fix') return;
      items.create(mention);
      const outcome = outcomeOf(mention, this.#parts);
      if (outcome?.decision !== 'pending') this.#vouchFor(mention, by);
      if (outcome?.raised_as !== 'action' || hasEnded(item)) return;
      // Its approval or ticket stood for the actions that stay behind.
      for (const other of items.mentions(item.id)) if (!outcomeOf(other, this.#parts)) this.#raiseAction(other, item);
    });
  }

  #vouchFor(finding: StoredFinding, by: string): void {
    const { items } = this.#parts;
    placeFindings(items, [[finding]]);
    const mention = items.mentionOf(finding)!;
    const item = items.get(mention.item_id);
    if (items.ofMatter(item.matter_id).at(-1)?.id !== item.id) return;
    accept(items, mention, by);
    if (outcomeOf(finding, this.#parts)?.raised_as !== 'action') this.#raiseAction(finding, item);
  }

  #raiseAction(finding: StoredFinding, item: OpenItem): void {
    const raiser = raiserOf(this.#parts, finding.artifact_id);
    if (raiser) raiseAction(raiser, { finding, item });
  }

  /** Decides what is waiting in Attention for a finding, as far as its new class says how. */
  #withdraw(finding: StoredFinding, by: string): void {
    const { findings, requests } = this.#parts;
    const outcome = outcomeOf(finding, this.#parts);
    if (outcome?.decision !== 'pending') return;
    const row = [findings.raisedAs(finding)!.id];
    if (outcome.raised_as === 'suggestion')
      requests.answer(outcome.request_id, finding.class === 'info' ? { dismiss: row } : { accept: row }, by);
    else if (finding.class !== 'action') requests.decline(outcome.request_id, by);
  }

  /** The item stays while any other finding reports it. */
  #drop({ id, item_id }: Mention, by: string): void {
    const { items } = this.#parts;
    const others = items.mentions(item_id).filter((other) => other.class !== 'info');
    items.setAwaitsReview(id, false);
    if (hasEnded(items.get(item_id))) return;
    if (others.length) items.open(item_id, others.some(riskOf));
    else items.end(item_id, 'dismissed', by);
  }
}

function shortened(text: string): string {
  return text.length > TITLE_LENGTH ? `${text.slice(0, TITLE_LENGTH).replace(/\s+\S*$/, '')}…` : text;
}
