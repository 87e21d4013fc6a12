// One file, so that the site is built and the browser started once for all views.
import './views/bits.js';
import './views/promotion.js';
import './views/operators.js';
import './views/pasted.js';
import './views/files.js';
import './views/picture.js';
import './views/speed.js';
import { closePage, field, openPage, page, startSite, stopSite, visit } from './site.js';

beforeAll(startSite);
afterAll(stopSite);
beforeEach(openPage);
afterEach(async () => expect(await closePage()).toEqual([]));

test('each view keeps its inputs while another is shown, and Back returns to it', async () => {
  await visit('no-such-view');
  await field('Number or hex pattern').fill('2.5');
  await page.getByRole('link', { name: 'Operators' }).click();
  await field('Expression').fill('a - 1');
  await page.getByRole('link', { name: 'Bits' }).click();
  expect(await field('Number or hex pattern').inputValue()).toBe('2.5');
  await page.goBack();
  expect(await field('Expression').inputValue()).toBe('a - 1');
});
