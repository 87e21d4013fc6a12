import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findExamples, withAssertions } from './examples.js';

const root = fileURLToPath(new URL('../../../', import.meta.url));
const pages = [
  ...readdirSync(root).filter((name) => ['README.md', 'CONTRIBUTING.md'].includes(name)),
  ...readdirSync(join(root, 'docs'), { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

/** Runs an example in an empty folder inside the package, where 'demifloat' resolves. */
function run(code) {
  mkdirSync(join(root, 'build'), { recursive: true });
  const folder = mkdtempSync(join(root, 'build', 'example-'));
  try {
    writeFileSync(join(folder, 'example.mjs'), withAssertions(code));
    return spawnSync(process.execPath, ['example.mjs'], { cwd: folder, encoding: 'utf8' });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

describe.each(pages)('%s', (page) => {
  for (const { line, code } of findExamples(readFileSync(join(root, page), 'utf8'))) {
    test(`the example at line ${line}`, () => {
      const { status, stderr } = run(code);
      if (status !== 0) throw new Error(stderr);
    });
  }
});

describe('the example runner', () => {
  test('takes js blocks and leaves fragments', () => {
    const page = 'Text\n```js\na;\n```\n```js fragment\nb;\n```\n```sh\nc\n```\n';
    expect(findExamples(page)).toEqual([{ line: 2, code: 'a;\n' }]);
  });

  test('accepts true claims', () => {
    const code = [
      'const pair = new Int8Array([1, 2]); // => [1, 2]',
      '({ pair });',
      '// => { pair: [1, 2] }',
      'new Int8Array(-1); // throws RangeError',
    ];
    expect(run(code.join('\n'))).toMatchObject({ status: 0, stderr: '' });
  });

  test.each(['0; // => -0', '1; // throws TypeError', 'null.x; // throws RangeError'])(
    'rejects %s',
    (code) => expect(run(code).stderr).toMatch('AssertionError'),
  );

  test('refuses a claim that it cannot check', () => {
    expect(() => withAssertions('1 + 1 // => 2')).toThrow('unchecked');
  });
});
