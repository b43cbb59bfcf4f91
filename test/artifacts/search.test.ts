import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { HOUR } from '../../main/base/clock.ts';
import { ACCOUNT_SCOPE_GRANT } from '../../main/flows/definition.ts';
import { openSite, vttOf } from '../support/site.ts';
import { callerAt } from '../tools/support.ts';

async function open() {
  const site = await openSite();
  const call = callerAt(site, { agentId: 'radio' });
  return {
    site,
    call,
    deposit: (name: string, said = 'All quiet', more = {}) =>
      call('deposit_artifact', { content: { type: 'text', text: vttOf(said) }, name, ...more }),
    names: (query = {}) => call('search_artifacts', query).items.map(({ name }: any) => name),
  };
}

test('all words must occur, whatever their case and accents, and a longer one may go on', async () => {
  const { deposit, names } = await open();
  deposit('first', 'The forklifts block dock 4');
  deposit('second', 'Die Tür am Dock 14 klemmt');
  expect(names({ q: 'DOCK' })).toEqual(['second', 'first']);
  expect(names({ q: 'dock 4' })).toEqual(['first']);
  expect(names({ q: 'forklift' })).toEqual(['first']);
  expect(names({ q: 'tur' })).toEqual(['second']);
  expect(names({ q: 'second' })).toEqual(['second']);
  expect(names({ q: 'webvtt' })).toEqual([]);
});

test('search text stays text', async () => {
  const { deposit, names } = await open();
  deposit('first', 'Do not use dock 4', { labels: { site: 'nord' } });
  deposit('second', 'Use gate B-12');
  expect(names({ q: 'NOT dock' })).toEqual(['first']);
  expect(names({ q: '"b-12' })).toEqual(['second']);
  for (const q of ['dock OR gate', 'name:first', 'NEAR(use dock)', '*', "'; --", 'facet', 'do*ck']) {
    expect([q, names({ q })]).toEqual([q, []]);
  }
  const anything = fc.oneof(fc.string(), fc.string({ unit: 'binary' }));
  await fc.assert(fc.property(anything, (q) => names({ q, labels: { site: 'sued' } }).length === 0));
});

test('labels must all match exactly, an empty one is ignored, and kinds are alternatives', async () => {
  const { deposit, names } = await open();
  deposit('first', 'A', { labels: { site: 'nord', shift: '2' } });
  deposit('second', 'B', { labels: { site: 'nord 2', shift: 'late' }, kind: 'document' });
  expect(names({ labels: { site: 'Nord ', shift: 2 } })).toEqual(['first']);
  expect(names({ labels: { site: 'nord', shift: 'late' } })).toEqual([]);
  expect(names({ labels: { site: '' }, q: ' ', kind: [] })).toEqual(['second', 'first']);
  expect(names({ kind: ['document', 'audio'] })).toEqual(['second']);
});

test('since is inclusive and until exclusive, in any time zone', async () => {
  const { site, deposit, names } = await open();
  for (const name of ['09:30', '10:30', '11:30']) {
    deposit(name);
    site.pass(HOUR);
  }
  expect(names({ since: '2027-03-01T10:30:00Z' })).toEqual(['11:30', '10:30']);
  expect(names({ since: '2027-03-01', until: '2027-03-01T11:30:00+01:00' })).toEqual(['09:30']);
  expect(names({ since: '2027-03-02' })).toEqual([]);
});

test('pages hold each artifact once, though more arrive meanwhile', async () => {
  const { call, deposit } = await open();
  const ids = Array.from({ length: 40 }, () => deposit('old').id).reverse();
  const first = call('search_artifacts');
  deposit('new');
  const second = call('search_artifacts', { cursor: first.next_cursor });
  expect([first, second]).toMatchObject([
    { scope: 'own', returned: 20 },
    { returned: 20, next_cursor: null },
  ]);
  expect([...first.items, ...second.items].map(({ id }) => id)).toEqual(ids);
});

test('own is every session of the caller; account needs the grant, and is never narrowed', async () => {
  const { site, deposit } = await open();
  deposit('first');
  const [stranger, granted] = [callerAt(site), callerAt(site, { grants: [ACCOUNT_SCOPE_GRANT] })];
  expect(callerAt(site, { agentId: 'radio' })('search_artifacts').returned).toBe(1);
  expect(stranger('search_artifacts', { q: 'quiet' }).returned).toBe(0);
  expect(() => stranger('search_artifacts', { scope: 'account' })).toThrow('account_scope_not_granted');
  expect(granted('search_artifacts').returned).toBe(0);
  expect(granted('search_artifacts', { scope: 'account' })).toMatchObject({ scope: 'account', returned: 1 });
});

test('a bad parameter is refused by its name', async () => {
  const { names } = await open();
  for (const [name, value] of Object.entries({
    limit: 51,
    cursor: 'x',
    since: 'today',
    kind: ['video'],
    scope: 'all',
  })) {
    expect(() => names({ [name]: value })).toThrow(`invalid_request: ${name}`);
  }
});
