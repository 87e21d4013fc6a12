import { dtypes } from 'demifloat';
import picomatch from 'picomatch';
import { isFloat } from '../io/floats.ts';
import { convertFile, type FileConversion, type FileFormat, fileFormat } from '../io/index.ts';
import { isOpaqueInNpy } from '../io/npy-header.ts';
import { parseCommand, parseDType, parseFrom, UsageError } from './arguments.ts';
import { conversionLines } from './convert-report.ts';
import { withInput } from './input.ts';
import { count } from './numbers.ts';
import { withOutput } from './output.ts';
import { showProgress } from './progress.ts';
import { print, printJson, warn } from './terminal.ts';

function globMatcher(glob: string): (name: string) => boolean {
  if (glob === '') throw new UsageError('--keep got an empty pattern');
  // Names are not paths, so * matches slashes and leading dots too.
  return picomatch(glob, { bash: true, dot: true, windows: false });
}

/** Says what the user may not have meant, or will need to know to read the output. */
function warnAbout(
  { tensors, droppedMetadata }: FileConversion,
  format: FileFormat,
  saturate?: boolean,
): void {
  if (droppedMetadata.length > 0) {
    warn(`.${format} has no place for metadata, so it lacks: ${droppedMetadata.join(', ')}`);
  }
  if (!tensors.some(({ from }) => isFloat(from))) warn('there is no float tensor to convert');
  const lostInfinities = tensors
    .filter(({ to }) => to === 'float8_e4m3fn' && !saturate)
    .reduce((total, { infinite = 0 }) => total + infinite, 0);
  if (lostInfinities > 0) {
    const values = count(lostInfinities, 'value');
    warn(`float8_e4m3fn has no infinities, so ${values} became NaN; --saturate clamps instead`);
  }
  const opaque = [...new Set(tensors.map(({ to }) => to).filter(isOpaqueInNpy))];
  if (format !== 'safetensors' && opaque.length > 0) {
    const advice =
      opaque.length === 1
        ? `read it with --from ${opaque[0]}`
        : 'only .safetensors can tell them apart';
    warn(`.${format} stores ${opaque.join(' and ')} as opaque elements; ${advice}`);
  }
}

export async function convert(args: string[]): Promise<void> {
  const { values: options, positionals } = parseCommand(args, ['INPUT', 'OUTPUT'], {
    to: { type: 'string' },
    from: { type: 'string' },
    saturate: { type: 'boolean' },
    keep: { type: 'string', multiple: true },
    force: { type: 'boolean' },
    json: { type: 'boolean' },
  });
  const [input, output] = positionals;
  if (options.to === undefined) throw new UsageError('convert needs --to, as in --to float16');
  const to = parseDType('--to', options.to, dtypes.filter(isFloat));
  const from = parseFrom(options.from);
  const format = fileFormat(output);
  if (!format) throw new UsageError(`'${output}' must end in .npy, .npz or .safetensors`);
  const patterns = (options.keep ?? []).map((glob) => ({ glob, matches: globMatcher(glob) }));

  const conversion = await withOutput(output, options.force ?? false, (sink) =>
    withInput(input, from, (file) => {
      // Said before the work starts, while Ctrl-C can still undo a slip of the keyboard.
      for (const { glob, matches } of patterns) {
        const matched = [...file.entries.keys()].some((name) => matches(name));
        if (!matched) warn(`--keep '${glob}' matches no tensor`);
      }
      return convertFile(file, to, sink, {
        format,
        saturate: options.saturate,
        keep: (name) => patterns.some(({ matches }) => matches(name)),
        onProgress: showProgress,
      });
    }),
  ).catch((error) => {
    if (error.code !== 'OVERFLOW') throw error;
    const wider = ['bfloat16', 'float32'].includes(to) ? '' : ', or --to bfloat16 for its range';
    throw new Error(`${error.message}; use --saturate to clamp, --keep to leave it as is${wider}`);
  });

  warnAbout(conversion, format, options.saturate);
  if (options.json) printJson({ input, output, to, ...conversion });
  else print(conversionLines(conversion, output));
}
