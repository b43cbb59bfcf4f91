// How long each screen takes on a large site, from the change of address until its content has been painted.
// `node test/bench/window.ts [TRANSCRIPTS]` seeds a scratch site. `--folder DIR` takes a data folder that store-seed.ts
// has filled instead, and opens its newest transcript in place of the long one.
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { DAY } from '../../main/base/clock.ts';
import { ensureBuilt } from '../../main/launcher/setup.js';
import config from '../../playwright.config.ts';
import { App } from '../e2e/app.ts';
import { LABELS, type Site, vttOf } from '../support/workstation.ts';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { folder: { type: 'string' } } });
const TRANSCRIPTS = Number(positionals[0] ?? 100_000);
const ROUNDS = 5;
const HOME = ['/', 'main a[href="#/attention"]'];

ensureBuilt();
const browser = await chromium.launch(config.use?.launchOptions);
const page = await browser.newPage({ viewport: config.use?.viewport });
const app = new App(page, values.folder);

/** Returns the id of a transcript of 10,000 cues. */
async function fill(site: Site) {
  const { db, artifacts } = site.engine;
  db.transaction(() => {
    for (let index = 0; index < TRANSCRIPTS; index++) {
      const content = Buffer.from(vttOf(`Truck ${index} left from dock ${index % 9}.`, 'The conveyor ran well.'));
      artifacts.deposit({
        agentId: 'bench',
        sessionId: 'bench',
        name: 'old.vtt',
        mediaType: 'text/vtt',
        content,
        labels: LABELS,
      });
    }
  });
  site.pass(40 * DAY);
  for (let shift = 0; shift < 100; shift++) {
    const suggestions = Array.from({ length: 9 }, (_, row) => `suggestion process: Move rack R${shift}x${row} nearer`);
    await site.deposit([`action safety: Guard G${shift} is off`, ...suggestions]);
  }
  const said = (index: number) => `Pallet ${index} has been wrapped and labelled, and is standing at the dock.`;
  const { id } = await site.deposit(Array.from({ length: 10_000 }, (_, index) => said(index)));
  await site.enableEvaluation();
  await site.run();
  return id;
}

/** Each screen's route, and something that is there only once its data has come. */
function screensWith(transcript: Record<string, string[]>) {
  return {
    Home: HOME,
    'Attention, 1,000 rows': ['/attention', 'main li[aria-current]'],
    Transcribe: ['/transcribe', 'main input[value]'],
    Transcripts: ['/transcripts', 'main a[href^="#/transcripts/"]'],
    ...transcript,
    'Open items': ['/items', 'main a[href^="#/items/"]'],
    'Handover sheet': ['/sheet', 'main h2'],
    Reports: ['/reports', 'main a[href^="#/reports/"]'],
    Trends: ['/reports/trends', 'main .recharts-bar-rectangle'],
    Flows: ['/flows', 'main a[href^="#/flows/runs/"]'],
    Tools: ['/tools', 'main [role="group"]'],
    Settings: ['/settings', 'main section'],
  };
}

function timeUntil([route, selector]: string[]) {
  const started = performance.now();
  location.hash = route!;
  return new Promise<number>((resolve, reject) => {
    function check() {
      if (document.querySelector(selector!)) setTimeout(() => resolve(performance.now() - started));
      else if (performance.now() - started > 30_000) reject(new Error(`${route} never showed ${selector}`));
      else requestAnimationFrame(check);
    }
    check();
  });
}

/** Milliseconds between frames, while 300 px go by in each. */
async function scrollFrames() {
  const scroller = document.querySelector('main ol')!.parentElement!;
  const times: number[] = [];
  while (times.length <= 120) {
    scroller.scrollTop += 300;
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, index) => time - times[index]!);
}

function describe(times: number[]) {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  return `median ${sorted[sorted.length >> 1]} ms, slowest ${sorted.at(-1)} ms`;
}

try {
  const long = values.folder ? undefined : await app.seed(fill, { ago: 40 * DAY });
  await app.open('/nowhere');
  const [newest] = (await app.api.transcripts.list.query({})).items;
  const screens = screensWith(
    long
      ? { 'A transcript of 10,000 cues, at cue 7,500': [`/transcripts/${long}/7500`, 'main li[aria-current]'] }
      : { 'The newest transcript': [`/transcripts/${newest!.id}/1`, 'main li[aria-current]'] },
  );
  for (const [name, screen] of Object.entries(screens)) {
    const times: number[] = [];
    while (times.length < ROUNDS) {
      // Each round is a first visit, two seconds after the page was loaded.
      await page.evaluate(() => history.replaceState(null, '', '#/nowhere'));
      await page.reload();
      await page.getByRole('link', { name: /^Attention \d+/ }).waitFor();
      await page.waitForTimeout(2000);
      times.push(await page.evaluate(timeUntil, screen));
    }
    console.log(`${name}: ${describe(times)}`);
    if (long && screen[0]!.includes(long))
      console.log(`  a frame while scrolling: ${describe(await page.evaluate(scrollFrames))}`);
  }
  const loads: number[] = [];
  while (loads.length < ROUNDS) {
    await page.reload({ waitUntil: 'commit' });
    await page.evaluate(timeUntil, HOME);
    loads.push(await page.evaluate(() => performance.now()));
  }
  console.log(`Loading the page, until Home is filled: ${describe(loads)}`);
} finally {
  await browser.close();
  await app.remove();
}
