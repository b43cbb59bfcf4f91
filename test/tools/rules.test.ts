import { describe, expect, test } from 'vitest';
import { DAY } from '../../main/base/clock.ts';
import { LABELS, openSite, type Site } from '../support/site.ts';
import { callerAt } from './support.ts';

const TRANSCRIPTION = 'audio-transcription-agent';

const effectOf = (site: Site, args = {}, tool = 'tickets/create_task') =>
  site.engine.rules.verdict({ tool, arguments: args }).effect;

/** Starts a transcription on the warehouse server. */
async function transcribe(site: Site) {
  await site.api.servers.add({ name: 'audio-mcp', address: site.warehouse.address });
  await site.api.flows.enable({ slug: TRANSCRIPTION });
  return site.run(TRANSCRIPTION, { ...LABELS, audio_ref: 'nord/late' });
}

async function decide(site: Site, verb: 'approve' | 'deny') {
  const [approval, ...others] = await site.attention('approval');
  expect(others).toEqual([]);
  return { approval, run: await site.settled(await site.api.attention[verb]({ id: approval.id })) };
}

describe('the verdict', () => {
  test('the lowest priority that matches wins, and of equal ones the stricter', async () => {
    const site = await openSite();
    expect(effectOf(site)).toBe('allow');
    await site.api.rules.add({ tool: 'tickets/create_task', effect: 'require_approval', priority: 20 });
    await site.api.rules.add({ tool: 'create_task', effect: 'deny', priority: 20 });
    await site.api.rules.add({ tool: 'create_task', effect: 'allow', priority: 10, condition: 'args.site == "nord"' });
    expect(effectOf(site, { site: 'nord' })).toBe('allow');
    expect(effectOf(site, { site: 'sued' })).toBe('deny');
    expect(effectOf(site, { site: 'sued' }, 'tickets/list_tasks')).toBe('allow');
  });

  test.each([
    ['args.count > 10', 'deny'],
    ['args.count == 12 && args.title.contains("guard")', 'deny'],
    ['args.tags.exists(tag, tag == "b") && args.title.matches("^The")', 'deny'],
    ['has(args.missing)', 'allow'],
    ['args.missing == 1', 'require_approval'],
    ['args.title', 'require_approval'],
    ['args.title > 3', 'require_approval'],
    ['args.title.matches("(")', 'require_approval'],
    ['unknown(args)', 'require_approval'],
  ])('a rule that denies if %s gives %s, also after a restart', async (condition, effect) => {
    const site = await openSite();
    await site.api.rules.add({ tool: 'create_task', effect: 'deny', condition });
    await site.restart();
    expect(effectOf(site, { count: 12, title: 'The guard', tags: ['a', 'b'] })).toBe(effect);
  });

  test('a condition that is not CEL is refused when it is typed', async () => {
    const site = await openSite();
    await expect(site.api.rules.add({ tool: 'x', effect: 'deny', condition: 'args.site =' })).rejects.toThrow(
      'not CEL',
    );
    await expect(site.api.rules.add({ tool: 'x', effect: 'allow', account_scope: true })).rejects.toThrow('send_note');
    expect(await site.api.rules.list()).toEqual([]);
  });

  test("a condition sees defaults and a site's stored spelling, and no rule puts a tool on a list", async () => {
    const site = await openSite();
    const condition = 'args.scope == "own" && args.labels.site == "nord"';
    await site.api.rules.add({ tool: 'search_artifacts', effect: 'deny', condition });
    await site.api.rules.add({ tool: 'run_flow', effect: 'allow' });
    const call = callerAt(site, { tools: ['search_artifacts'] });
    expect(() => call('search_artifacts', { labels: { site: 'Nord ' } })).toThrow('tool_denied');
    expect(() => call('run_flow', { flow: TRANSCRIPTION })).toThrow('tool_not_allowed');
  });
});

describe('on an action', () => {
  test("a rule that requires approval and the flow's own request ask a person once", async () => {
    const site = await openSite();
    await site.enableEvaluation({ tickets: true });
    for (const tool of ['create_task', 'request_approval'])
      await site.api.rules.add({ tool, effect: 'require_approval' });
    await site.deposit(['action safety: The guard is off']);
    await site.run();
    expect((await decide(site, 'approve')).run).toMatchObject({
      state: 'succeeded',
      requests: [{ status: 'approved' }],
    });
    expect(site.warehouse.calls('create_task')).toHaveLength(1);
  });

  test('deny stops one that is already raised, and makes the next a suggestion', async () => {
    const site = await openSite();
    await site.enableEvaluation({ tickets: true });
    await site.deposit(['action safety: The guard is off']);
    await site.run();
    await site.api.rules.add({ tool: 'tickets/create_task', effect: 'deny' });
    await decide(site, 'approve');
    expect(await site.attention('delivery')).toMatchObject([{ state: 'refused' }]);
    await site.deposit(['action equipment: Dock 4 sticks']);
    expect((await site.run()).requests).toMatchObject([{ type: 'question' }]);
    expect(site.warehouse.calls()).toEqual([]);
  });
});

describe("on a run's own calls", () => {
  test('an audio tool parks the run before the call, across a restart', async () => {
    const site = await openSite();
    await site.api.rules.add({ tool: 'get_audio', effect: 'require_approval' });
    expect([(await transcribe(site)).state, site.warehouse.calls()]).toEqual(['waiting', []]);
    await site.restart();
    expect((await decide(site, 'approve')).run.state).toBe('succeeded');
    expect(site.warehouse.calls('get_audio')).toHaveLength(1);
  });

  test('each deposit is approved once, and the approval holds nothing that was said', async () => {
    const site = await openSite();
    await site.api.rules.add({ tool: 'deposit_artifact', effect: 'require_approval' });
    await transcribe(site);
    const [transcript, summary] = [await decide(site, 'approve'), await decide(site, 'approve')];
    expect([transcript.run.state, summary.run.state]).toEqual(['waiting', 'succeeded']);
    expect(summary.approval.context).toContain('nord-late-summary.md');
    expect(JSON.stringify(summary.run.requests)).not.toContain('guard');
    expect((await site.api.artifacts.search({})).items).toHaveLength(2);
  });

  test('a denied or expired approval fails the run, and a retry asks again', async () => {
    const site = await openSite();
    await site.api.rules.add({ tool: 'transcribe_audio', effect: 'require_approval' });
    const { run_id: id } = await transcribe(site);
    expect((await decide(site, 'deny')).run.error?.code).toBe('approval_not_granted');
    expect((await site.settled(await site.api.runs.retry({ id }))).state).toBe('waiting');
    site.pass(DAY);
    await site.catchUp();
    expect((await site.api.runs.show({ id })).error?.hint).toContain('expired');
    expect(site.warehouse.calls('transcribe_audio')).toEqual([]);
  });

  test('deny fails the run, with nothing fetched', async () => {
    const site = await openSite();
    await site.api.rules.add({ tool: 'audio-mcp/get_audio', effect: 'deny', condition: 'args.site == "nord"' });
    expect([(await transcribe(site)).error?.code, site.warehouse.calls()]).toEqual(['tool_denied', []]);
  });

  test('an evaluation that may not read a transcript for now does not count it as evaluated', async () => {
    const site = await openSite();
    await site.enableEvaluation();
    const { id } = await site.api.rules.add({ tool: 'get_artifact', effect: 'deny' });
    await site.deposit(['suggestion process: Move the count']);
    expect((await site.run()).error?.code).toBe('tool_denied');
    await site.api.rules.remove({ id });
    await site.api.rules.add({ tool: 'get_artifact', effect: 'require_approval' });
    await site.run();
    await decide(site, 'approve');
    expect(await site.attention('question')).toHaveLength(1);
  });
});
