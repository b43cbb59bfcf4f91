import { leavesMachine } from '../analyst/language-model/setup.ts';
import type { ArtifactRow, Kind } from '../artifacts/artifact.ts';
import { type Timestamp, timestamp } from '../base/clock.ts';
import { audioSettings, hasWindows } from '../flows/definition.ts';
import type { Run } from '../flows/runs.ts';
import { actionsOf, isQueued } from './actions.ts';
import { documentsCiting, idsOf, LIST, sessionsOf } from './family.ts';
import type { Parts } from './parts.ts';
import { isReport } from './quotes.ts';

/** Words or sound that have left our hands. */
export interface OutsideCopy {
  kind: 'action' | 'original_file' | 'audio_server' | 'language_model' | 'agent' | 'document' | 'export' | 'backup';
  /** The tool, server, address, agent, artifact or folder that has it. */
  where: string;
  at: Timestamp | null;
  /** The ticket's number or the file's name. It may hold what was said, so it is shown once and never stored. */
  detail?: string | null;
}

export interface Receipt {
  /** The id that the recording's transcript had. */
  id: string;
  erased_at: Timestamp;
  erased_by: string;
  site: string | null;
  shift: string | null;
  shift_date: string | null;
  artifacts: { id: string; kind: Kind; sha256: string }[];
  /** Other recordings with the very same words or sound, which go with it. */
  identical_copies: number;
  findings: number;
  reports_changed: number;
  actions_withdrawn: number;
  beyond_reach: OutsideCopy[];
}

/** What erasing a family does, and what it cannot do. `family` is oldest first. */
export function writeReceipt(parts: Parts, id: string, family: ArtifactRow[], by: string): Receipt {
  const { db, clock } = parts;
  const { site = null, shift = null, shift_date = null } = family.find((member) => member.id === id)?.labels ?? {};
  return {
    id,
    erased_at: timestamp(clock()),
    erased_by: by,
    site,
    shift,
    shift_date,
    artifacts: family.map((member) => ({ id: member.id, kind: member.kind, sha256: member.sha256 })),
    identical_copies: family.filter(({ parent_artifact_id }) => !parent_artifact_id).length - 1,
    findings: db.value<number>(`SELECT count(*) FROM findings WHERE artifact_id IN ${LIST}`, idsOf(family))!,
    reports_changed: documentsCiting(db, family).filter((document) => isReport(db, document)).length,
    actions_withdrawn: actionsOf(db, family).filter(isQueued).length,
    beyond_reach: [...origins(parts, family), ...recipients(parts, family)],
  };
}

export function withoutDetails(receipt: Receipt): Receipt {
  return { ...receipt, beyond_reach: receipt.beyond_reach.map(({ detail, ...copy }) => copy) };
}

export function transcribingRuns({ db, runs }: Parts, family: ArtifactRow[]): Run[] {
  return sessionsOf(db, family)
    .flatMap((id) => runs.find(id) ?? [])
    .filter(({ definition }) => !hasWindows(definition));
}

function usesOurAudioServer({ servers }: Parts, { definition }: Run): boolean {
  const server = servers.find(audioSettings(definition).server);
  return !!server && servers.isBundled(server);
}

function origins(parts: Parts, family: ArtifactRow[]): OutsideCopy[] {
  const made = transcribingRuns(parts, family).flatMap((run): OutsideCopy[] => {
    const { file } = run.trigger_event;
    const at = run.created_at;
    const original: OutsideCopy = file
      ? { kind: 'original_file', where: 'the file that was transcribed', at, detail: file }
      : { kind: 'original_file', where: 'the file that was dropped in, unless it was recorded here', at };
    if (usesOurAudioServer(parts, run)) return [original];
    return [...(file ? [original] : []), { kind: 'audio_server', where: audioSettings(run.definition).server, at }];
  });
  const given = family
    .filter(({ parent_artifact_id, runtime_session_id }) => !parent_artifact_id && !parts.runs.find(runtime_session_id))
    .map(({ name, created_at }): OutsideCopy => {
      return { kind: 'original_file', where: 'what it was imported from', at: created_at, detail: name };
    });
  return [...made, ...given];
}

function recipients({ db }: Parts, family: ArtifactRow[]): OutsideCopy[] {
  const citing = documentsCiting(db, family);
  const actions = actionsOf(db, family)
    .filter(({ sent_at }) => sent_at)
    .map(({ tool, sent_at, detail }): OutsideCopy => ({ kind: 'action', where: tool, at: sent_at, detail }));
  const readers = db.all<OutsideCopy>(
    `SELECT kind, recipient AS "where", min(at) AS at FROM disclosures WHERE artifact_id IN ${LIST} GROUP BY 1, 2`,
    idsOf([...family, ...citing]),
  );
  const exports = db.all<OutsideCopy>(
    `SELECT 'export' AS kind, coalesce('the transcript, as ' || (detail ->> 'format'), subject) AS "where", at FROM audit
     WHERE (event = 'export.written' AND at >= ?) OR (event = 'transcript.exported' AND subject IN ${LIST})`,
    family[0]?.created_at ?? '',
    idsOf(family),
  );
  const documents = citing
    .filter((document) => !isReport(db, document))
    .map(({ id, created_at }): OutsideCopy => ({ kind: 'document', where: id, at: created_at }));
  const offTheMachine = readers.filter(({ kind, where }) => kind !== 'language_model' || leavesMachine(where));
  return [...actions, ...offTheMachine, ...documents, ...exports];
}
