// From the text of an `expr` template to a formula, with JavaScript's precedence and literals.
import { type Operation, operationsByName } from './evaluate.ts';

const maxOperations = 1000;
const maxNesting = 100;

/** From the loosest binding to the tightest. */
const levels: readonly Readonly<Record<string, string>>[] = [
  { '|': 'bitwiseOr' },
  { '^': 'bitwiseXor' },
  { '&': 'bitwiseAnd' },
  { '==': 'eq', '!=': 'ne' },
  { '<': 'lt', '<=': 'le', '>': 'gt', '>=': 'ge' },
  { '+': 'add', '-': 'sub' },
  { '*': 'mul', '/': 'div', '%': 'remainder' },
].map((level) => Object.assign(Object.create(null), level));

const hints = new Map([
  ['**', 'use pow(a, b)'],
  ['&&', 'use &'],
  ['||', 'use |'],
  ['!', 'use ~'],
  ['===', 'use =='],
  ['!==', 'use !='],
  ['=', 'use =='],
  ['?', 'use where(condition, a, b)'],
]);

const lexeme =
  /0[xob]\w*|(?:\d[\d_]*\.?|\.\d)[\d_]*(?:e[+-]?)?\w*|[a-z_]\w*|[<>=!]={0,2}|\*\*|&&|\|\||\S/giu;

interface Token {
  /** Empty for an interpolated value, and at the end. */
  text: string;
  part: number;
  offset: number;
}

function* tokensOf(strings: readonly string[]): Generator<Token> {
  for (const [part, string] of strings.entries()) {
    for (const match of string.matchAll(lexeme))
      yield { text: match[0], part, offset: match.index };
    yield { text: '', part, offset: string.length };
  }
}

/** Undefined for text that is not a JavaScript number. */
function numberOf(text: string): number | bigint | undefined {
  if (text === 'NaN') return Number.NaN;
  const digits = text.replace(/(?<=[\da-f])_(?=[\da-f])/gi, '');
  // A leading zero meant octal in older JavaScript, and is an error in today's.
  if (/^0\d/.test(digits)) return undefined;
  const value = Number(digits.replace(/^(\d+|0[xob]\w+)n$/i, '$1'));
  if (Number.isNaN(value)) return undefined;
  return digits.endsWith('n') ? BigInt(digits.slice(0, -1)) : value;
}

export interface Template {
  /** In postfix order. Operands are the interpolated values, then the literals. */
  formula: number[];
  literals: (number | bigint)[];
}

class Parser implements Template {
  readonly formula: number[] = [];
  readonly literals: (number | bigint)[] = [];
  readonly #strings: readonly string[];
  readonly #tokens: Iterator<Token>;
  #token: Token;
  #operations = 0;

  constructor(strings: readonly string[]) {
    this.#strings = strings;
    this.#tokens = tokensOf(strings);
    this.#token = this.#tokens.next().value;
    this.#binary(0, 0);
    if (!this.#isAtEnd()) throw this.#unexpected('an operator');
  }

  #isAtEnd(): boolean {
    return this.#token.text === '' && this.#token.part === this.#strings.length - 1;
  }

  #advance(): Token {
    const token = this.#token;
    this.#token = this.#tokens.next().value;
    return token;
  }

  #accept(text: string): boolean {
    const matches = this.#token.text === text;
    if (matches) this.#advance();
    return matches;
  }

  #emit(name: string): void {
    if (++this.#operations > maxOperations) {
      throw new RangeError(`expr: more than ${maxOperations} operations; evaluate it in parts`);
    }
    this.formula.push((operationsByName().get(name) as Operation).token);
  }

  #binary(level: number, depth: number): void {
    if (level === levels.length) {
      this.#unary(depth);
      return;
    }
    this.#binary(level + 1, depth);
    const isComparison = '<' in levels[level] || '==' in levels[level];
    for (let count = 0; this.#token.text in levels[level]; count++) {
      if (isComparison && count > 0) throw this.#error('comparisons do not chain; join two with &');
      const name = levels[level][this.#advance().text];
      this.#binary(level + 1, depth);
      this.#emit(name);
    }
  }

  #unary(depth: number): void {
    if (depth > maxNesting) {
      throw new RangeError(`expr: more than ${maxNesting} levels of nesting; evaluate it in parts`);
    }
    const { text, part } = this.#token;
    if (text === '' && !this.#isAtEnd()) {
      this.#advance();
      this.formula.push(part);
    } else if (this.#accept('-') || this.#accept('~')) {
      this.#unary(depth + 1);
      this.#emit(text === '-' ? 'neg' : 'bitwiseNot');
    } else if (this.#accept('(')) {
      this.#binary(0, depth + 1);
      if (!this.#accept(')')) throw this.#unexpected("')'");
    } else if (operationsByName().has(text)) {
      this.#call(depth + 1);
    } else {
      this.#literal();
    }
  }

  #call(depth: number): void {
    const name = this.#advance().text;
    const { arity } = operationsByName().get(name) as Operation;
    const expect = (text: string) => {
      if (this.#accept(text)) return;
      throw this.#unexpected(`'${text}' (${name} takes ${arity} operand${arity > 1 ? 's' : ''})`);
    };
    for (let i = 0; i < arity; i++) {
      expect(i === 0 ? '(' : ',');
      this.#binary(0, depth);
    }
    expect(')');
    this.#emit(name);
  }

  #literal(): void {
    const { text } = this.#token;
    const value = text === '' ? undefined : numberOf(text);
    if (value === undefined) {
      if (!/^[a-z_]/i.test(text)) throw this.#unexpected('an operand');
      throw this.#error(`'${text}' is not an elementwise function; put a variable in \${…}`);
    }
    this.#advance();
    this.formula.push(this.#strings.length - 2 + this.literals.push(value));
  }

  #unexpected(expected: string): SyntaxError {
    const { text } = this.#token;
    const found = this.#isAtEnd() ? 'the end' : text === '' ? 'an operand' : `'${text}'`;
    const hint = hints.has(text) ? `; ${hints.get(text)}` : '';
    return this.#error(`expected ${expected}, but found ${found}${hint}`);
  }

  #error(problem: string): SyntaxError {
    const { part, offset } = this.#token;
    const show = (parts: readonly string[]) =>
      parts.map((text, i) => (i > 0 ? `\${${i - 1}}` : '') + text.replace(/\s/g, ' ')).join('');
    const column =
      show(this.#strings.slice(0, part + 1)).length - this.#strings[part].length + offset;
    const message = `expr: ${problem}\n  ${show(this.#strings)}\n  ${' '.repeat(column)}^`;
    return Object.assign(new SyntaxError(message), { part, offset });
  }
}

export function parse(strings: readonly string[]): Template {
  const { formula, literals } = new Parser(strings);
  return { formula, literals };
}
