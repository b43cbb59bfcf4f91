import { expect, expectAccessible, test } from './fixtures.ts';
import { serveJson } from './json-server.ts';

test('a system is connected, given a rule, and an agent gets a key', async ({ app, page }) => {
  const dialog = page.getByRole('dialog');
  await app.open('/tools');
  await page.getByRole('button', { name: 'Connect a system' }).click();
  await dialog.getByLabel('Name').fill('warehouse');
  await dialog.getByText('Command', { exact: true }).click();
  const { command, args } = app.warehouse.address;
  await dialog.getByRole('textbox', { name: 'Command' }).fill([command, ...args].map((word) => `"${word}"`).join(' '));
  await dialog.getByRole('button', { name: 'Add a secret' }).click();
  await dialog.getByLabel('Secret’s name').fill('API_KEY');
  await dialog.getByLabel('Secret’s value').fill('hush-hush');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Connect' }).click();
  const server = page.getByRole('group', { name: 'warehouse' });
  await expect(server.getByRole('status')).toHaveText('Working');
  await server.getByText('Technical details').click();
  await expect(server).toContainText('Secrets that are set: API_KEY');
  expect(await page.content()).not.toContain('hush-hush');
  await expectAccessible(page);

  await page.getByRole('tab', { name: 'Permissions' }).click();
  await page.getByRole('switch', { name: 'Transcript evaluation' }).press('Space');
  await expect(page.getByRole('switch', { name: 'Transcript evaluation' })).toBeChecked();
  await page.getByRole('button', { name: 'Add a rule' }).click();
  await dialog.getByLabel('Tool').selectOption('warehouse/create_task');
  await dialog.getByLabel('What happens').selectOption('Forbidden');
  await dialog.getByText('Technical details').click();
  await dialog.getByLabel('Only when').fill('args.site ==');
  await page.keyboard.press('Enter');
  await expect(dialog).toContainText('this is not CEL');
  await dialog.getByLabel('Only when').fill('args.site == "sued"');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'Rules' })).toContainText('warehouse/create_taskForbidden');
  await expectAccessible(page);

  await page.getByRole('tab', { name: 'Agents' }).click();
  await page.getByRole('button', { name: 'Add an agent' }).click();
  await dialog.getByLabel('Name').fill('Planner');
  await dialog.getByLabel('Start flows').uncheck();
  await dialog.getByRole('button', { name: 'Save' }).click();
  const token = await page.getByLabel('The key of Planner').inputValue();
  const tools = (await app.api.agents.session.tools.query({ token })).map(({ name }) => name);
  expect([tools.includes('ask_user'), tools.includes('run_flow')]).toEqual([true, false]);
  await page.getByRole('button', { name: 'Withdraw access' }).click();
  await dialog.getByRole('button', { name: 'Withdraw access' }).click();
  await expect(page.getByText('Access withdrawn')).toBeVisible();
});

test('tickets are set up and tested, and the page for staff says where they go', async ({ app, page }) => {
  const webhook = await serveJson(() => ({ id: 'T-1' }));
  await app.seed((site) => site.enableEvaluation());
  await app.open('/tools');
  await page.getByRole('button', { name: 'Set up tickets' }).click();
  await page.getByRole('dialog').getByText('Webhook').click();
  await page.getByLabel('Address').fill(`${webhook.url}/hook`);
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Send a test' }).click();
  await expect(page.getByText('The test ticket was sent')).toBeVisible();
  expect(webhook.bodies).toEqual([expect.stringContaining('Test from Shiftscribe')]);
  await page.getByLabel('Report a hazard').selectOption('After 4 hours');
  await expect(page.getByLabel('Report a hazard')).toHaveValue('4');
  await expectAccessible(page);

  await app.open('/settings/notice');
  await expect(page.getByRole('main')).toContainText(`approved goes to “${new URL(webhook.url).host}”`);
  await expect(page.getByRole('main')).toContainText('within 4 hours is sent as a ticket without an approval');
});
