import { expect, test } from 'vitest';
import { HOUR } from '../../main/base/clock.ts';
import { decideAll } from '../custody/support.ts';
import { openSite } from '../support/site.ts';

test('it says who decided what and when, and after an erasure only who and when', async () => {
  const site = await openSite();
  await site.enableEvaluation();
  const { id } = await site.deposit(['suggestion process: Move the count']);
  await site.run();
  site.pass(HOUR);
  await decideAll(site);
  const decision = async () => (await site.api.audit.list({ since: '2027-03-01T10:00:00Z' })).items.at(-1);
  const entry = { at: '2027-03-01T10:30:00.000Z', actor: 'reviewer', event: 'row.dismissed' };
  expect(await decision()).toMatchObject({ ...entry, about: 'Move the count' });
  await site.api.custody.erase({ id });
  expect(await decision()).toMatchObject({ ...entry, about: null });
});

test('pages follow one another', async () => {
  const site = await openSite();
  for (const subject of ['a', 'b', 'c']) site.engine.audit.record('someone', 'tested', subject);
  const first = await site.api.audit.list({ limit: 2 });
  expect(first.items).toMatchObject([{ subject: 'c' }, { subject: 'b' }]);
  expect(await site.api.audit.list({ limit: 2, cursor: first.next_cursor! })).toMatchObject({
    items: [{ subject: 'a' }],
    next_cursor: null,
  });
});

test('in the CSV, cells stay text', async () => {
  const site = await openSite();
  site.engine.audit.record('=1+1', 'tested', 'a;@b,"c"\nd', { site: 'Süd' });
  expect(await site.engine.audit.csv({})).toBe(
    '\uFEFF"at","actor","event","subject","about","detail"\r\n' +
      `"2027-03-01T09:30:00.000Z","'=1+1","tested","a;@b,""c""\nd",,"{""site"":""Süd""}"\r\n`,
  );
});
