import { expect, test } from 'vitest';
import { GUARD, LEVELLER, openPlant } from '../items/support.ts';
import { EVALUATION, type Site } from '../support/site.ts';

async function configure(site: Site, tools: string[], actions: object[] = []) {
  const definition = await site.api.flows.definition({ slug: EVALUATION });
  const changed = { ...definition, tools: [...definition.tools, ...tools], evaluation: { actions } };
  await site.api.flows.edit({ slug: EVALUATION, definition: changed });
}

const TEXT = { type: 'string' };

/** The call that is proposed for an action, when the flow lists one tool that takes these arguments. */
async function proposalFor(name: string, properties: Record<string, object>, required: string[], mapped?: object) {
  const plant = await openPlant();
  const tools = [{ name, inputSchema: { type: 'object' as const, properties, required } }];
  plant.engine.servers.save({ id: 'other', address: plant.warehouse.address, tools }, 'test');
  await configure(plant, [`other/${name}`], mapped && [{ tool: `other/${name}`, arguments: mapped }]);
  await plant.handover([LEVELLER]);
  return (await plant.attention('approval'))[0]?.call.arguments;
}

test('common tools are filled with no set-up', async () => {
  const [title, body] = ['Dock 4 leveller sticks', expect.stringContaining(`“${LEVELLER}”`)];
  expect(await proposalFor('create_incident', { short_description: TEXT, description: TEXT, notes: TEXT }, [])).toEqual(
    {
      short_description: title,
      description: body,
    },
  );
  expect(await proposalFor('add_card', { name: { ...TEXT, maxLength: 10 } }, ['name'])).toEqual({ name: 'Dock 4 le…' });
  expect(await proposalFor('post', { content: TEXT }, ['content'])).toEqual({ content: body });
});

test('a tool that files nothing, or needs more than is known, is not proposed', async () => {
  expect(await proposalFor('search_issues', { text: TEXT }, [])).toBeUndefined();
  expect(await proposalFor('updateIssue', { title: TEXT }, [])).toBeUndefined();
  expect(await proposalFor('create_issue', { title: TEXT, repo: TEXT }, ['repo'])).toBeUndefined();
});

test('a mapping adds constants and nested templates to the usual arguments', async () => {
  const mapped = { repo: 'plant', fields: { labels: ['{{ topic }}', '{{priority}}'], points: 3 } };
  expect(await proposalFor('create_issue', { title: TEXT, repo: TEXT, fields: {} }, ['repo'], mapped)).toEqual({
    title: 'Dock 4 leveller sticks',
    repo: 'plant',
    fields: { labels: ['equipment', 'medium'], points: 3 },
  });
});

test('a topic with no mapping becomes a suggestion', async () => {
  const plant = await openPlant({ tickets: true });
  await configure(plant, [], [{ topics: ['safety'], tool: 'tickets/create_task' }]);
  await plant.handover([GUARD, LEVELLER]);
  expect(await plant.attention('approval')).toMatchObject([{ finding: { topic: 'safety' } }]);
  expect(await plant.rows()).toMatchObject([{ finding: { topic: 'equipment' } }]);
});

test('an unknown template name is refused when it is typed', async () => {
  const actions = [{ tool: 'tickets/create_task', arguments: { body: ['{{qoute}}'] } }];
  await expect(configure(await openPlant(), [], actions)).rejects.toThrow(
    '{{qoute}} is not a template name; use title',
  );
});

test('an edit is checked against the schema, masked, and is what is sent', async () => {
  const plant = await openPlant({ tickets: true });
  await plant.handover([LEVELLER]);
  const [{ id, call }] = await plant.attention('approval');
  await expect(plant.api.attention.approve({ id, arguments: { ...call.arguments, title: 4 } })).rejects.toThrow(
    'title',
  );
  const body = `${call.arguments.body}\n\nAsk Priya`;
  await plant.settled(await plant.api.attention.approve({ id, arguments: { ...call.arguments, body } }));
  const sent = { ...call.arguments, body: `${call.arguments.body}\n\nAsk [name]` };
  expect(plant.warehouse.calls()).toEqual([{ tool: 'create_task', ...sent }]);
  expect(plant.engine.requests.get(id).body).toMatchObject({ call: { arguments: sent } });
});
