import { moduleMemoryBytes, softmax } from 'demifloat';
import { expectTensor, within } from '../support/checks.js';
import { unpack } from '../support/samples.js';
import { draw, expectOrder, expectProduct, expectReductions, fixture } from './cases.js';

const LIMIT = 32 * 2 ** 20;

describe.each(Object.keys(fixture.long))("a %s axis larger than the module's memory", (dtype) => {
  const { reduction, order, product, softmaxTail } = fixture.long[dtype];
  const x = draw(reduction.x);

  afterEach(() => {
    expect(x.bytes.length).toBeGreaterThan(LIMIT);
    expect(moduleMemoryBytes()).toBeLessThan(LIMIT);
  });

  test('is reduced', () => expectReductions(x, reduction));
  test('is ordered', () => expectOrder(x, order));
  test('is multiplied', () => expectProduct(x, draw(product.b), product));
  test('goes through softmax', () => {
    expectTensor(
      softmax(x).slice([-16]),
      { ...unpack(softmaxTail), dtype: 'float32' },
      '',
      within(4e-6),
    );
  });
});
