import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY, HOUR } from '../../main/base/clock.ts';
import { EVALUATION, openSite, type Site } from '../support/site.ts';

const HANDOVER = [
  'info logistics: Forty loads out',
  'suggestion process: Move the count to Fridays',
  'action equipment: Dock 4 leveller sticks',
  'suggestion safety: Ice builds up by the freezer door',
];

async function edit(site: Site, change: (definition: any) => void) {
  const definition = await site.api.flows.definition({ slug: EVALUATION });
  change(definition);
  await site.api.flows.edit({ slug: EVALUATION, definition });
}

describe('finding transcripts', () => {
  test('it ships disabled, and is not enabled without a choice of scope', async () => {
    const site = await openSite();
    await expect(site.run()).rejects.toThrow('flow_disabled');
    await expect(site.api.flows.enable({ slug: EVALUATION })).rejects.toThrow('scope_required');
  });

  test('an empty window deposits nothing and asks nothing', async () => {
    const site = await openSite();
    await site.enableEvaluation();
    const run = await site.run();
    expect(run.result).toEqual({
      status: 'success',
      window: { from: '2027-02-22T09:30:00.000Z', to: '2027-03-01T09:30:00.000Z' },
      transcripts: 0,
      suggestions: 0,
      actions_approved: 0,
      actions_denied: 0,
      report_artifact_id: null,
    });
    expect(JSON.parse(readFileSync(join(run.workspace, 'result.json'), 'utf8'))).toEqual(run.result);
    expect((await site.api.artifacts.search({})).items).toEqual([]);
    expect(await site.api.attention.list()).toEqual([]);
  });

  test('account scope without the grant is an error, and the window stays owed', async () => {
    const site = await openSite();
    await site.deposit(['info process: All quiet']);
    await site.api.flows.enable({ slug: EVALUATION, scope: 'account' });
    expect(await site.run()).toMatchObject({
      state: 'failed',
      result: { status: 'error', reason: 'account_scope_not_granted' },
    });
    await site.enableEvaluation();
    expect((await site.run()).result).toMatchObject({ status: 'success', transcripts: 1 });
  });

  test("own scope does not see others' transcripts, which are flagged until the scope is widened", async () => {
    const site = await openSite();
    await site.deposit(['info process: All quiet']);
    await site.api.flows.enable({ slug: EVALUATION, scope: 'own' });
    expect((await site.run()).result).toMatchObject({ transcripts: 0 });
    expect(await site.api.transcripts.unevaluated()).toMatchObject([{ evaluation: 'uncovered' }]);
    await site.enableEvaluation();
    expect(await site.api.transcripts.unevaluated()).toMatchObject([{ evaluation: 'due' }]);
    expect((await site.run()).result).toMatchObject({ transcripts: 1 });
    expect(await site.api.transcripts.unevaluated()).toEqual([]);
  });

  test('the site label narrows the search and labels the report', async () => {
    const site = await openSite();
    await site.deposit(['info process: All quiet'], { site: 'Nord ' });
    await site.deposit(['info process: All quiet'], { site: 'sued' });
    await site.enableEvaluation({ site: 'NORD' });
    const { result } = await site.run();
    const { from, to } = result!.window as any;
    expect(result).toMatchObject({ transcripts: 1 });
    expect(site.engine.artifacts.get(result!.report_artifact_id as string)).toMatchObject({
      kind: 'document',
      name: `transcript-evaluation ${from} - ${to}.md`,
      labels: { report: 'transcript-evaluation', window_from: from, window_to: to, site: 'nord' },
    });
  });

  test('with documents among its kinds, it does not evaluate its own reports', async () => {
    const site = await openSite();
    await site.enableEvaluation();
    await edit(site, (definition) => (definition.schedule_config.payload.kinds = ['transcript', 'document']));
    await site.deposit(['info process: All quiet']);
    expect((await site.run()).result).toMatchObject({ transcripts: 1 });
    expect((await site.run()).result).toMatchObject({ transcripts: 0 });
  });

  test('it reads every page of results and of a transcript; a limit cuts one, and the report says so', async () => {
    const site = await openSite();
    await site.enableEvaluation();
    const long = [...Array.from({ length: 12_000 }, () => 'ü'.repeat(40)), 'action safety: The last word'];
    await site.deposit(long);
    for (let count = 0; count < 60; count++) await site.deposit([`info process: Shift ${count}`]);
    const first = await site.run();
    const [question] = await site.attention('question');
    expect(question.items).toMatchObject([{ title: 'The last word' }]);
    expect((await site.settled(await site.api.attention.deny(question))).result).toMatchObject({ transcripts: 61 });
    expect(first.state).toBe('waiting');

    await edit(site, (definition) => (definition.evaluation.max_bytes = 65_537));
    await site.deposit(['Another.', ...long]);
    expect(site.text((await site.run()).result!.report_artifact_id)).toContain('**Truncated:**');
  });

  test('one unreadable transcript does not stop the others, and is flagged', async () => {
    const site = await openSite();
    await site.enableEvaluation();
    const bad = await site.deposit(['UNREADABLE']);
    await site.deposit(['info process: All quiet']);
    const report = site.text((await site.run()).result!.report_artifact_id);
    expect(report).toContain('**Not evaluated.** The analyst stopped.');
    expect(report).toContain('All quiet');
    expect(await site.api.transcripts.unevaluated()).toMatchObject([{ id: bad.id, evaluation: 'unreadable' }]);
  });

  test('a transcript older than the first window can be evaluated by hand', async () => {
    const site = await openSite();
    const old = await site.deposit(['info process: All quiet']);
    site.pass(8 * DAY);
    await site.enableEvaluation();
    expect((await site.run()).result).toMatchObject({ transcripts: 0 });
    expect(await site.api.transcripts.unevaluated()).toMatchObject([{ evaluation: 'uncovered' }]);
    expect((await site.settled(await site.api.transcripts.evaluate(old))).result).toMatchObject({ transcripts: 1 });
  });
});

describe('putting findings to people', () => {
  test('one question and the approvals are raised together, asked once, and end in one report', async () => {
    const site = await openSite();
    await site.enableEvaluation({ tickets: true });
    const transcript = await site.deposit(HANDOVER);
    const parked = await site.run();
    const [[question], [approval]] = [await site.attention('question'), await site.attention('approval')];
    expect(parked.state).toBe('waiting');
    expect(question.items.map(({ title }: any) => title)).toEqual([
      'Ice builds up by the freezer door',
      'Move the count to Fridays',
    ]);
    expect(approval.context).toContain('Dock 4 leveller sticks');
    expect(approval.context).toContain(transcript.content_block.uri);
    expect(site.warehouse.calls()).toEqual([]);

    // The action does not wait for the question.
    expect((await site.settled(await site.api.attention.approve(approval))).state).toBe('waiting');
    expect(site.warehouse.calls()).toEqual([{ tool: 'create_task', ...approval.call.arguments }]);
    await site.api.attention.answer({ id: question.id, accept: [question.items[0].id] });
    await site.restart();
    await site.catchUp();
    expect(await site.attention('question')).toMatchObject([
      { id: question.id, items: [{ title: 'Move the count to Fridays' }] },
    ]);

    const run = await site.settled(
      await site.api.attention.answer({ id: question.id, dismiss: [question.items[1].id] }),
    );
    expect(run.result).toMatchObject({
      status: 'success',
      transcripts: 1,
      suggestions: 2,
      actions_approved: 1,
      actions_denied: 0,
    });
    expect(run.trigger_event.payload.answers).toMatchObject({
      [question.id]: { tool_name: 'ask_user', status: 'answered', answered_by: 'reviewer' },
      [approval.id]: { tool_name: 'request_approval', status: 'approved', operation: approval.operation },
    });
    expect(site.warehouse.calls()).toHaveLength(1);
    const { items: reports } = await site.api.artifacts.search({
      labels: { report: 'transcript-evaluation', site: 'all' },
    });
    expect(reports).toHaveLength(1);
    for (const words of [
      `(${transcript.content_block.uri})`,
      '**accepted**',
      '**dismissed**',
      'sent: TASK-17',
      'Forty loads out',
    ]) {
      expect(site.text(reports[0]!.id)).toContain(words);
    }
  });

  test.for([
    ['no tool on the list', []],
    ['a tool whose arguments cannot be filled', ['tickets/propose_workflow_change']],
  ] as const)('an action with %s becomes a suggestion', async ([, tools]) => {
    const site = await openSite();
    await site.api.servers.add({ name: 'tickets', address: site.warehouse.address });
    await site.api.flows.enable({ slug: EVALUATION, scope: 'account', grantAccountScope: true, tools: [...tools] });
    await site.deposit(['action equipment: Dock 4 leveller sticks']);
    await site.run();
    expect(await site.api.attention.list()).toMatchObject([
      { type: 'question', items: [{ title: 'Dock 4 leveller sticks' }] },
    ]);
  });

  test('denied and expired actions are recorded, never sent and not raised again', async () => {
    const site = await openSite();
    await site.enableEvaluation({ tickets: true });
    await site.deposit(['action equipment: Dock 4 leveller sticks', 'action inventory: Count row F']);
    const run = await site.run();
    await site.api.attention.deny((await site.attention('approval'))[0]);
    site.pass(DAY);
    await site.catchUp();
    const { result } = await site.settled(run);
    expect(result).toMatchObject({ status: 'success', actions_approved: 0, actions_denied: 2 });
    expect(site.text(result!.report_artifact_id)).toMatch(/denied[^]*expired undecided/);
    expect(await site.api.attention.list()).toMatchObject([{ status: 'expired' }]);
    expect(site.warehouse.calls()).toEqual([]);
  });

  test('what expired can be raised again and is then carried out', async () => {
    const site = await openSite();
    await site.enableEvaluation({ tickets: true });
    await site.deposit(['action safety: The guard is off']);
    await site.run();
    site.pass(3 * DAY);
    const [approval] = await site.attention('approval');
    await expect(site.api.attention.approve(approval)).rejects.toThrow('request_expired');
    await site.engine.idle();
    await site.api.attention.raiseAgain(approval);
    await site.settled(await site.api.attention.approve(approval));
    expect(site.warehouse.calls()).toHaveLength(1);
  });

  test('a parked run does not block the next', async () => {
    const site = await openSite();
    await site.enableEvaluation();
    await site.deposit(['suggestion process: Move the count']);
    await site.run();
    await site.deposit(['suggestion safety: Salt the yard']);
    site.pass(HOUR);
    await site.catchUp();
    expect(await site.attention('question')).toHaveLength(2);
  });

  test('a cancelled run leaves its report, and nothing in Attention', async () => {
    const site = await openSite();
    await site.enableEvaluation();
    await site.deposit(HANDOVER);
    const run = await site.settled(await site.api.runs.cancel({ id: (await site.run()).run_id }));
    expect(run.state).toBe('cancelled');
    expect(site.text(run.result!.report_artifact_id)).toContain('cancelled with the run');
    expect(await site.api.attention.list()).toEqual([]);
  });

  test('a run cancelled before it has raised anything reports that, and the next run takes its window on', async () => {
    const site = await openSite();
    await site.enableEvaluation();
    await site.deposit(HANDOVER);
    const started = site.engine.runner.start(
      site.engine.flows.get(EVALUATION),
      { type: 'command', payload: {} },
      'reviewer',
    );
    const run = await site.settled(await site.api.runs.cancel(started));
    expect(site.text(run.result!.report_artifact_id)).toContain('The next run takes it on');
    await site.run();
    expect(await site.attention('question')).toHaveLength(1);
  });

  test('a second copy of a transcript, or a second flow, raises nothing again', async () => {
    const site = await openSite();
    await site.enableEvaluation({ tickets: true });
    const { slug } = await site.api.flows.copy({ slug: EVALUATION });
    await site.enableEvaluation({ slug, tickets: true });
    await site.deposit(HANDOVER);
    await site.deposit(HANDOVER);
    site.pass(HOUR);
    await site.catchUp();
    expect(await site.api.attention.list()).toMatchObject([{ type: 'approval' }, { items: [{}, {}] }]);
  });

  test('markup and template braces in a transcript stay text', async () => {
    const site = await openSite();
    await site.enableEvaluation({ tickets: true });
    await site.deposit(['action safety: [Click](http://example.com) <b>{{site}}</b>']);
    await site.run();
    const run = await site.settled(await site.api.attention.approve((await site.attention('approval'))[0]));
    expect(site.warehouse.calls()[0].title).toBe('[Click](http://example.com) <b>{{site}}</b>');
    expect(site.text(run.result!.report_artifact_id)).toContain(String.raw`\[Click\](http://example.com) \<b\>`);
  });
});

test('a failed window stays in Attention until a run has taken it on', async () => {
  const site = await openSite();
  await site.api.flows.enable({ slug: EVALUATION, scope: 'account' });
  site.pass(HOUR);
  await site.catchUp();
  await site.run(EVALUATION, { scope: 'own' });
  expect(await site.attention('failure')).toHaveLength(1);
  await site.enableEvaluation();
  await site.run();
  expect(await site.attention('failure')).toEqual([]);
});
