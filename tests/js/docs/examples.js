// Finds the ```js blocks of a Markdown page and turns their comments into assertions.

const ASSERTIONS = new URL('./assertions.js', import.meta.url).href;
const BLOCK = /^( *)```js[ \t]*\n([\s\S]*?)^\1```/gm;
const YIELDS = /^(\s*)(.+);\s*\/\/ => (.+)$/;
const YIELDS_BELOW = /^\s*\/\/ => (.+)$/;
const DECLARATION = /^(?:const|let) (\w+) =/;
const THROWS = /^(\s*)(.+;)\s*\/\/ throws (\w*Error)\b/;
const CLAIM = /\/\/ (=>|throws\b)/;

export function findExamples(markdown) {
  return [...markdown.matchAll(BLOCK)].map((match) => ({
    line: markdown.slice(0, match.index).split('\n').length,
    code: match[2],
  }));
}

function assertLine(line) {
  const yields = YIELDS.exec(line);
  if (yields) {
    const [, indent, expression, expected] = yields;
    const declared = DECLARATION.exec(expression)?.[1];
    return declared
      ? `${indent}${expression}; assertYields(${declared}, ${expected});`
      : `${indent}assertYields(${expression}, ${expected});`;
  }
  const throws = THROWS.exec(line);
  if (throws) {
    const [, indent, statement, errorName] = throws;
    return `${indent}await assertThrows(async () => { ${statement} }, '${errorName}');`;
  }
  if (CLAIM.test(line)) throw new Error(`this claim would go unchecked: ${line}`);
  return line;
}

/** The example as a module that fails where a comment is untrue. Line numbers are kept. */
export function withAssertions(code) {
  const lines = code.split('\n');
  // A long value may stand alone on the line below its expression.
  for (let i = 1; i < lines.length; i++) {
    if (YIELDS_BELOW.test(lines[i])) lines.splice(i - 1, 2, `${lines[i - 1]} ${lines[i]}`, '');
  }
  const prelude = `import { assertThrows, assertYields } from '${ASSERTIONS}';`;
  return prelude + lines.map(assertLine).join('\n');
}
