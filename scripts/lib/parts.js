import { MissingTool } from './process.js';

/**
 * Runs each of `parts`, an object of named functions, or only those whose keys are in `wanted`.
 * A failure does not stop the later parts. A part that lacks a tool is skipped, except in CI.
 */
export async function runParts(parts, wanted = []) {
  const unknown = wanted.find((name) => !Object.hasOwn(parts, name));
  if (unknown) {
    console.error(`There is no part '${unknown}'; choose from ${Object.keys(parts).join(', ')}`);
    process.exit(2);
  }
  const problems = [];
  for (const name of wanted.length > 0 ? wanted : Object.keys(parts)) {
    console.log(`\n=== ${name} (at ${Math.round(process.uptime())} s) ===`);
    try {
      await parts[name]();
    } catch (error) {
      const isSkipped = error instanceof MissingTool && !process.env.CI;
      if (!isSkipped) process.exitCode = 1;
      problems.push(`*** ${isSkipped ? 'SKIPPED' : 'FAILED'} ${name}: ${error.message}`);
      console.error(problems.at(-1));
    }
  }
  if (problems.length > 0) console.error(`\n${problems.join('\n')}`);
}
