import { z } from 'zod';
import type { Timestamp } from '../../base/clock.ts';
import type { Engine } from '../../engine.ts';
import { countByTopic, PERIODS } from '../../findings/trends.ts';
import { criteriaOf } from '../../flows/definition.ts';
import type { Run, RunState } from '../../flows/runs.ts';
import { recurringMatters } from '../../items/recurring.ts';
import { itemViews } from '../item-views.ts';
import { anyone, byId, router } from '../procedures.ts';
import { findingView } from '../views.ts';

/** A report is known by its run, since it can be read before the last decision is made and its document written. */
export interface ReportHead {
  run_id: string;
  state: RunState;
  flow_name: string;
  created_at: Timestamp;
  /** Empty for every site. */
  site: string;
  document_id: string | null;
  transcripts: number;
  /** What it put to people, and how much of that nobody has decided. */
  raised: number;
  undecided: number;
}

const PAGE = 25;

/** What the run's search found, less what has been erased since. */
function transcriptIds({ db }: Engine, runId: string): string[] {
  const sql = `SELECT value FROM steps, json_each(steps.result) JOIN artifacts ON artifacts.id = value
    WHERE run_id = ? AND steps.name = 'search' ORDER BY key`;
  return db.values(sql, runId);
}

function headOf(engine: Engine, run: Run): ReportHead {
  const { requests, artifacts } = engine;
  const { labels, site } = run.trigger_event.payload;
  const undecided = requests.ofSession(run.id).flatMap(({ id, type, status }) => {
    const isOpen = status === 'pending' || status === 'expired';
    return type === 'approval' ? [isOpen] : requests.items(id).map(({ decision }) => isOpen && !decision);
  });
  const document = artifacts.find((run.result?.report_artifact_id as string | null) ?? '');
  return {
    run_id: run.id,
    state: run.state,
    flow_name: run.definition.name,
    created_at: run.created_at,
    site: typeof site === 'string' ? site : (criteriaOf({ labels }).labels.site ?? ''),
    document_id: document?.availability === 'available' ? document.id : null,
    transcripts: transcriptIds(engine, run.id).length,
    raised: undecided.length,
    undecided: undecided.filter(Boolean).length,
  };
}

export const reports = router({
  /** Newest first, after those that still wait for decisions. */
  list: anyone.input(z.object({ cursor: z.string().optional() })).query(({ ctx: { engine }, input: { cursor } }) => {
    const labels = { report: 'transcript-evaluation' };
    const { items, next_cursor } = engine.artifacts.index.search({ labels, cursor, limit: PAGE });
    const waiting = (cursor ? [] : engine.runs.inState('waiting').reverse()).map((run) => headOf(engine, run));
    const written = items
      .filter(({ availability }) => availability === 'available')
      .flatMap(({ runtime_session_id }) => engine.runs.find(runtime_session_id) ?? []);
    return {
      items: [...waiting.filter(({ transcripts }) => transcripts > 0), ...written.map((run) => headOf(engine, run))],
      next_cursor,
    };
  }),

  /** By the id of its run or of its document, with the decisions as they stand now. Reports get printed, so quotes are masked. */
  get: anyone
    .input(byId.extend({ cursor: z.int().min(0).default(0) }))
    .query(({ ctx: { engine }, input: { id, cursor } }) => {
      const { runs, artifacts, findings } = engine;
      const run = runs.find(id) ?? runs.get(artifacts.get(id).runtime_session_id);
      const ids = transcriptIds(engine, run.id);
      const sections = ids.slice(cursor, cursor + PAGE).map((transcriptId) => ({
        transcript: artifacts.get(transcriptId),
        analysis: findings.analysis(transcriptId) ?? null,
        findings: findings
          .of(transcriptId)
          .map((finding) => findingView(engine, { ...finding, quote: finding.masked_quote })),
      }));
      return { ...headOf(engine, run), sections, next_cursor: cursor + PAGE < ids.length ? cursor + PAGE : null };
    }),

  topics: anyone
    .input(z.object({ period: z.enum(PERIODS), site: z.string().optional() }))
    .query(({ ctx: { engine }, input }) => countByTopic(engine.db, engine.clock(), input.period, input.site)),

  /** Each as its latest item, with `shifts` counted over the whole matter. */
  recurring: anyone
    .input(z.object({ site: z.string().optional() }))
    .query(({ ctx: { engine }, input }) =>
      recurringMatters(engine.db, engine.clock(), input.site).flatMap(({ matter_id, shifts }) =>
        itemViews(engine, engine.items.ofMatter(matter_id).slice(-1)).map((item) => ({ ...item, shifts })),
      ),
    ),
});
