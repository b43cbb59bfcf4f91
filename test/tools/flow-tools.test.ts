import { describe, expect, test } from 'vitest';
import { EVALUATION, openSite, type Site, vttOf } from '../support/site.ts';
import { callerAt } from './support.ts';

const TRANSCRIPTION = 'audio-transcription-agent';
const OUT_OF_SCOPE = { ok: false, error: { code: 'note_scope_out_of_scope' } };
const ANY_SESSION = { tool: 'send_note', effect: 'allow', account_scope: true } as const;

const asRun = (site: Site, { id }: { id: string }) => callerAt(site, { sessionId: id, runId: id });

/** Enabled flows whose runs park at once, on the consent question. */
async function parkingFlows(site: Site, count: number) {
  const slugs = [];
  while (slugs.length < count) {
    const { slug } = await site.api.flows.copy({ slug: TRANSCRIPTION });
    slugs.push((await site.api.flows.enable({ slug })).slug);
  }
  return slugs;
}

describe('run_flow', () => {
  test('starts only an enabled flow, by its slug, with a sound payload', async () => {
    const site = await openSite();
    const call = callerAt(site);
    expect(() => call('run_flow', { flow: TRANSCRIPTION })).toThrow('flow_disabled');
    const { id, slug: flow } = await site.api.flows.enable({ slug: TRANSCRIPTION });
    for (const unknown of ['nothing', id]) expect(() => call('run_flow', { flow: unknown })).toThrow('flow_not_found');
    expect(() => call('run_flow', { flow, payload: { site: 'x'.repeat(129) } })).toThrow('artifact_labels_invalid');
    expect(() => call('run_flow', { flow, payload: { more: 'x'.repeat(70_000) } })).toThrow('invalid_request');
    expect(await site.api.runs.list({})).toEqual([]);
    expect(call('run_flow', { flow, payload: { file: 'handover.wav' } }).trigger_event.file).toBeUndefined();
  });

  test('goes two levels deep, and never in a circle', async () => {
    const site = await openSite();
    const [a, b, c, d] = await parkingFlows(site, 4);
    const root = { id: (await site.run(a)).run_id };
    const child = asRun(site, root)('run_flow', { flow: b });
    for (const flow of [a, b]) expect(() => asRun(site, child)('run_flow', { flow })).toThrow('flow_cycle');
    const grandchild = asRun(site, child)('run_flow', { flow: c });
    expect(() => asRun(site, grandchild)('run_flow', { flow: d })).toThrow('flow_depth_exceeded');
  });

  test('a run has 25 children in all, and an agent 25 at a time', async () => {
    const site = await openSite();
    const [parent, flow] = await parkingFlows(site, 2);
    const [run, agent] = [asRun(site, { id: (await site.run(parent)).run_id }), callerAt(site)];
    for (const call of [run, agent]) {
      const children = Array.from({ length: 25 }, () => call('run_flow', { flow }));
      expect(() => call('run_flow', { flow })).toThrow('flow_children_exceeded');
      await site.settled(await site.api.runs.cancel({ id: children[0].id }));
    }
    expect(() => run('run_flow', { flow })).toThrow('flow_children_exceeded');
    expect(agent('run_flow', { flow }).state).toBe('running');
  });
});

describe('send_note', () => {
  test('reaches the runs that the sender started, and is shown on them', async () => {
    const site = await openSite();
    const [a, b] = await parkingFlows(site, 2);
    const call = callerAt(site);
    const child = call('run_flow', { flow: a });
    const grandchild = asRun(site, child)('run_flow', { flow: b });
    expect(call('send_note', { text: 'Use dock 2', execution_id: child.id }).ok).toBe(true);
    expect(call('send_note', { text: 'You too', runtime_session_id: grandchild.id }).ok).toBe(true);
    expect(asRun(site, grandchild)('send_note', { text: 'Back', execution_id: child.id })).toMatchObject(OUT_OF_SCOPE);
    expect((await site.api.runs.show({ id: child.id })).notes).toMatchObject([
      { sender: 'tester', text: 'Use dock 2' },
    ]);
  });

  test('reaches another session only by a rule that names the account scope', async () => {
    const site = await openSite();
    const { session_id } = await site.api.agents.add({ name: 'radio' });
    const send = (to = session_id) => callerAt(site)('send_note', { text: 'Hello', runtime_session_id: to });
    await site.api.rules.add({ tool: 'send_note', effect: 'allow' });
    expect(send()).toMatchObject(OUT_OF_SCOPE);
    expect(site.engine.audit.list({ tool_calls: true })[0]).toMatchObject({
      event: 'note.refused',
      subject: session_id,
    });
    await site.api.rules.add({ ...ANY_SESSION, priority: 1 });
    expect([send(), send('nobody')]).toMatchObject([{ ok: true }, OUT_OF_SCOPE]);
    await site.api.agents.revoke({ name: 'radio' });
    expect(send()).toMatchObject(OUT_OF_SCOPE);
  });

  test.each([
    { text: 'No target' },
    { text: 'Two targets', execution_id: 'a', runtime_session_id: 'b' },
    { text: 'x'.repeat(4097), execution_id: 'a' },
  ])('refuses bad arguments (%#)', async (args) => {
    const call = callerAt(await openSite());
    expect(() => call('send_note', args)).toThrow('invalid_request');
  });

  test.each([
    ['note_scope_out_of_scope', undefined],
    ['sent', ANY_SESSION],
    ['tool_denied', { tool: 'send_note', effect: 'deny' } as const],
    ['approval_not_granted', { tool: 'send_note', effect: 'require_approval' } as const],
  ])("the evaluation's note to a transcript's source is recorded as %s, and the run goes on", async (outcome, rule) => {
    const site = await openSite();
    await site.enableEvaluation();
    const definition: any = await site.api.flows.definition({ slug: EVALUATION });
    definition.evaluation.notify_source = true;
    await site.api.flows.edit({ slug: EVALUATION, definition });
    if (rule) await site.api.rules.add(rule);
    const { session_id: sessionId } = await site.api.agents.add({ name: 'radio' });
    const content = { type: 'text', text: vttOf('info process: All quiet') };
    const { id } = callerAt(site, { sessionId })('deposit_artifact', { content, name: 'late.vtt' });

    const started = await site.run();
    for (const approval of await site.attention('approval')) await site.api.attention.deny(approval);
    const { state, steps } = await site.settled(started);
    expect([state, steps.find(({ name }) => name === `note ${id}`)?.result]).toEqual(['succeeded', outcome]);
    expect(site.engine.notes.receivedBy(sessionId)).toHaveLength(outcome === 'sent' ? 1 : 0);
  });
});
