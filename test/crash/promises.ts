import { expect } from 'vitest';
import type { Engine } from '../../main/engine.ts';

/** What a careful reviewer does with one entry of Attention. */
export function review(entry: any, calls: any[]): { verb: 'answer' | 'approve' | 'clear'; input: any } | undefined {
  const { id } = entry;
  if (entry.type === 'approval') return { verb: 'approve', input: { id } };
  if (entry.type === 'question') {
    return { verb: 'answer', input: entry.items.length ? { id, accept: [entry.items[0].id] } : { id, text: 'agreed' } };
  }
  if (entry.state !== 'unknown') return undefined;
  // Sent with no answer: look in the ticket system before sending it again.
  const arrived = calls.some(({ body }) => body === entry.approval.call.arguments.body);
  return { verb: arrived ? 'clear' : 'approve', input: { id } };
}

/** What must hold once everything has been decided, however often the engine was stopped on the way. */
export function expectPromisesKept({ db, artifacts, runs, requests }: Engine, taskCalls: any[]) {
  expect(db.value('PRAGMA integrity_check')).toBe('ok');
  const allRuns = runs.list({ limit: 100_000 });
  expect(allRuns.filter(({ state }) => state !== 'succeeded')).toEqual([]);

  // No transcript lost or evaluated twice by one flow.
  const transcribed = allRuns.flatMap(({ result }) => result!.transcript_artifact_id ?? []);
  const transcripts = db.values<string>(`SELECT id FROM artifacts WHERE kind = 'transcript'`);
  expect(db.values(`SELECT id FROM artifacts WHERE kind = 'transcript' AND agent_id <> 'operator'`).length).toBe(
    transcribed.length,
  );
  const reported = allRuns.flatMap(({ flow_id, result }) => {
    const report = result!.report_artifact_id
      ? artifacts.text(artifacts.get(result!.report_artifact_id as string))
      : '';
    return [...report.matchAll(/^## .*artifacts\/([\w-]+)/gm)].map(([, id]) => ({ flow_id, id }));
  });
  expect(new Set(reported.map(({ id }) => id))).toEqual(new Set(transcripts));
  expect(new Set(reported.map(({ flow_id, id }) => flow_id + id)).size).toBe(reported.length);
  expect(db.value(`SELECT count(*) FROM artifacts WHERE labels ->> 'report' IS NOT NULL`)).toBe(
    allRuns.filter(({ result }) => result!.report_artifact_id).length,
  );

  // No question repeated.
  const asked = allRuns.flatMap(({ id }) => requests.ofSession(id));
  const wordings = asked.map(({ run_id, body }) => run_id + JSON.stringify(body));
  const rows = db.values('SELECT href FROM request_items');
  expect([new Set(wordings).size, new Set(rows).size]).toEqual([wordings.length, rows.length]);

  // Each approved action sent once, with the approved arguments, and nothing else.
  const approved = asked.flatMap((request) =>
    request.type === 'approval' ? [{ tool: 'create_task', ...request.body.call!.arguments }] : [],
  );
  const byBody = (a: any, b: any) => a.body.localeCompare(b.body);
  expect(taskCalls.toSorted(byBody)).toEqual(approved.toSorted(byBody));
  expect(new Set(taskCalls.map(({ body }) => body)).size).toBe(taskCalls.length);
  expect(taskCalls.length).toBeGreaterThan(0);
}
