import { shippedFile } from '../../main/base/package.ts';
import { ensureModels } from '../support/models.ts';
import { EVALUATION } from '../support/workstation.ts';
import { expect, expectAccessible, test } from './fixtures.ts';

test('a dropped recording becomes decisions, one ticket and a report, across a crash', async ({ app, page }) => {
  test.setTimeout(900_000);
  const patiently = expect.configure({ timeout: 300_000 });
  await ensureModels('whisper-small', 'minilm');
  await app.seed(async ({ api, warehouse }) => {
    await api.servers.add({ name: 'tickets', address: warehouse.address });
    const definition = await api.flows.definition({ slug: EVALUATION });
    const tools = [...definition.tools, 'tickets/create_task'];
    await api.flows.edit({ slug: EVALUATION, definition: { ...definition, tools } });
    await api.settings.change({ store_audio: true });
  });

  await test.step('drop the recording', async () => {
    await app.open('/transcribe');
    await page.getByLabel('Drop a recording here').setInputFiles(shippedFile('main/cli/sample/shift.ogg'));
    await page.getByRole('combobox', { name: 'Site' }).fill('Nord');
    await page.getByRole('combobox', { name: 'Shift' }).fill('late');
    await page.getByRole('combobox', { name: 'Consent basis' }).fill('works-agreement-2026-03');
    await page.getByRole('button', { name: 'Transcribe' }).click();
    await expect(page.getByRole('progressbar')).toBeVisible();
    await patiently(page.getByRole('link', { name: 'Open transcript' })).toBeVisible();
  });

  await test.step('read and hear the transcript, and turn evaluation on', async () => {
    await page.getByRole('link', { name: 'Open transcript' }).click();
    const cues = page.getByRole('list', { name: 'What was said' });
    await cues.getByText(/oil on the floor/).click();
    await expect(page.getByRole('timer')).toHaveText(/^0:\d\d \/ 1:3\d$/);
    await page.getByRole('button', { name: 'Play' }).click();
    await expect(cues.locator('[aria-current]')).not.toContainText('oil on the floor');
    await page.getByRole('button', { name: 'Turn on hourly evaluation' }).click();
    await patiently(page.getByRole('tab', { name: /Findings \([1-9]/ })).toBeVisible();
  });

  const rows = page.getByRole('list', { name: 'Attention' }).getByRole('listitem');
  const detail = page.getByRole('region', { name: 'Details' });
  const decided = async () => (await app.api.attention.history.query({})).items.map(({ decision }) => decision).sort();
  const asked = async () => (await app.api.runs.show.query({ id: runId })).requests.map(({ id }) => id);
  const runId = (await app.api.attention.list.query())[0]!.run_id!;

  await test.step('approve the hazard, accept one row and dismiss one', async () => {
    await page.getByRole('link', { name: /^Attention/ }).click();
    await expect(rows.first()).toContainText(/oil/i);
    await expect(detail).toContainText('tickets/create_task');
    await detail.getByRole('button', { name: 'Play' }).click();
    await expect(detail.getByRole('button', { name: 'Pause' })).toBeVisible();
    await expectAccessible(page);
    await detail.getByRole('button', { name: 'Approve' }).click();

    await rows.filter({ hasNotText: 'Needs approval' }).first().getByRole('button').click();
    await detail.getByRole('button', { name: 'Accept' }).click();
    await page.keyboard.press('d');
    await expect.poll(decided).toEqual(['accepted', 'approved', 'dismissed']);
    await expect
      .poll(async () => (await app.api.attention.list.query()).map(({ type }) => type))
      .not.toContain('delivery');
  });

  await test.step('kill the engine while the run is parked', async () => {
    const [before, titles] = [await asked(), await rows.allInnerTexts()];
    expect((await app.api.runs.show.query({ id: runId })).state).toBe('waiting');
    await app.restart();
    await expect(rows).toHaveText(titles, { useInnerText: true });

    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.press('d');
    await expect(page.getByText('Nothing needs a decision')).toBeVisible();
    await expect.poll(async () => (await app.api.runs.show.query({ id: runId })).state).toBe('succeeded');
    expect(await asked()).toEqual(before);
  });

  await test.step('open the report', async () => {
    await page.getByRole('link', { name: 'Reports' }).click();
    await page.getByRole('main').locator('a[href^="#/reports/"]').first().click();
    await expect(page.getByRole('main')).toContainText('TASK-17');
    expect(app.warehouse.calls()).toEqual([
      expect.objectContaining({ site: 'nord', title: expect.stringMatching(/oil/i) }),
    ]);
    await page.getByRole('link', { name: /oil/i }).first().click();
    await expect(page.locator('li[aria-current]')).toContainText('oil on the floor');
  });
});
