import { decode, encode, expr, roundingReport } from 'demifloat';
import { perFormat } from '../common/formats.ts';
import { Renderer } from './renderer.ts';
import { paintScene } from './scene.ts';

/** The scene in every format, with its error map, on the GPU. */
export function createGallery() {
  const renderer = new Renderer();
  const scene = paintScene();
  const versions = perFormat((format) => {
    const bits = encode(scene, format, { saturate: true });
    const stored = decode(bits, format);
    const errors = expr`abs(${stored} - ${scene}) / ${scene}`;
    return {
      // WebGL has a texture type for float16 alone. The others go up as the values they hold.
      picture: renderer.upload(format === 'float16' ? (bits as Uint16Array) : stored),
      errorMap: renderer.upload(errors.data as Float32Array),
      bytes: bits.byteLength,
      report: roundingReport(scene, format, { saturate: true }),
    };
  });
  return { renderer, scene, versions };
}

export type Gallery = ReturnType<typeof createGallery>;
