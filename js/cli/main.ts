#!/usr/bin/env node
import { createRequire } from 'node:module';
import { UsageError } from './arguments.ts';
import { convert } from './convert.ts';
import { explain } from './explain.ts';
import { help } from './help.ts';
import { inspect } from './inspect.ts';
import { complain, print } from './terminal.ts';

const commands = new Map(Object.entries({ convert, inspect, explain }));

async function run(args: string[]): Promise<void> {
  const beforeOperands = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  const has = (...flags: string[]) => flags.some((flag) => beforeOperands.includes(flag));
  if (has('--help', '-h') || args[0] === 'help') return print(help.split('\n'));
  if (has('--version', '-v')) {
    return print([createRequire(import.meta.url)('demifloat/package.json').version]);
  }
  const command = commands.get(args[0]);
  if (command) return command(args.slice(1));
  const got = args.length > 0 ? `, but got '${args[0]}'` : '';
  throw new UsageError(`expected convert, inspect or explain${got}`);
}

function fail(error: NodeJS.ErrnoException): void {
  if (error instanceof UsageError) complain(`${error.message} (see demifloat --help)`);
  else if (error.code === 'OPAQUE_ELEMENTS') complain(`${error.message}, with --from`);
  else complain(error.message);
  process.exitCode = error instanceof UsageError ? 2 : 1;
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error) => error.code === 'EPIPE' || fail(error));
// With nowhere to complain to, the work and the exit status still count.
process.stderr.on('error', () => {});

await run(process.argv.slice(2)).catch(fail);
