import { expect, expectAccessible, test } from './fixtures.ts';

const HANDOVER = ['Good evening.', 'action safety: The guard on press 2 is off', 'suggestion quality: Labels smear'];

test('a new flow is set up in its form, turned on and run', async ({ app, page }) => {
  await app.seed((site) => site.api.servers.add({ name: 'tickets', address: site.warehouse.address }));
  await app.open('/flows');
  await expect(page.getByText('Nothing has run yet')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'New flow' }).click();
  await page.getByRole('menuitem', { name: 'Transcript evaluation' }).click();

  await page.getByLabel('Name').fill('Nord at night');
  await page.getByLabel('How often').selectOption('Another schedule');
  await page.getByLabel('Cron expression').fill('often');
  await expect(page.getByText('This schedule cannot be read')).toBeVisible();
  await page.getByLabel('How often').selectOption('Monday to Friday');
  await page.locator('input[type=time]').fill('22:15');
  await expect(page.getByText(/At 22:15, Monday through Friday · next .*22:15/)).toBeVisible();
  await page.getByPlaceholder('All sites').fill('Nord');
  await page.getByRole('checkbox', { name: 'tickets/create_task' }).check();
  await page.getByText('Choose the tool and its wording by topic').click();
  await page.getByRole('button', { name: 'Add a line' }).click();
  await page.getByRole('textbox', { name: 'title' }).fill('[{{topic}}] {{title}}');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('The flow is saved')).toBeVisible();
  expect((await app.api.flows.list.query()).at(-1)).toMatchObject({
    name: 'Nord at night',
    grants: ['artifact_search.account_scope'],
    schedule_config: { expr: '15 22 * * 1-5', payload: { scope: 'account', labels: { site: 'nord' } } },
    evaluation: { actions: [{ tool: 'tickets/create_task', arguments: { title: '[{{topic}}] {{title}}' } }] },
  });

  await page.getByRole('switch', { name: 'Nord at night' }).press('Space');
  await page.getByRole('button', { name: 'Run now' }).click();
  await expect(page.getByText('No new handovers')).toBeVisible();
});

test('a report follows the decisions, and its run can be cancelled', async ({ app, page }) => {
  const transcript = await app.seed(async (site) => {
    await site.enableEvaluation({ tickets: true });
    const deposited = await site.deposit(HANDOVER);
    await site.run();
    return deposited;
  });
  await app.open('/reports');
  await page.getByRole('link', { name: '2 not decided' }).click();
  const hazard = page.getByRole('link', { name: 'The guard on press 2 is off' });
  await expect(hazard).toHaveAttribute('href', `#/transcripts/${transcript.id}/2`);
  const approval = (await app.api.attention.list.query()).find(({ type }) => type === 'approval');
  await app.api.attention.approve.mutate({ id: approval!.id });
  await expect(page.getByText('Sent', { exact: true })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Show the run' }).click();
  await expect(page.getByText('0 of 1 findings decided')).toBeVisible();
  await page.getByRole('button', { name: 'Cancel the run' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel the run' }).click();
  await expect(page.getByText('Wrote the report')).toBeVisible();
  await expectAccessible(page);

  await app.open('/reports/trends');
  const chart = page.getByRole('region', { name: 'Findings by topic' });
  await chart.getByText('As a table').click();
  await expect(chart.getByRole('columnheader')).toHaveText(['From', 'Safety', 'Quality']);
});

test('a failed run says why, and is tried again', async ({ app, page }) => {
  const { run_id } = await app.seed(async (site) => {
    await site.api.flows.enable({ slug: 'transcript-evaluation', scope: 'account' });
    return site.run();
  });
  await app.open(`/flows/runs/${run_id}`);
  await expect(page.getByText('The evaluation may not read all transcripts')).toBeVisible();
  await expectAccessible(page);
  await app.api.flows.grantAccountScope.mutate({ slug: 'transcript-evaluation', granted: true });
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(page.getByText('No new handovers')).toBeVisible();
});
