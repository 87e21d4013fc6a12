import { height, width } from './scene.ts';

/** The error map's scale, as powers of ten of the relative error. */
export const errorDecades = { low: -4, high: 0 };
/** Its colours, dark to light, so that it also reads in grey. */
export const errorColors = [
  [12, 8, 38],
  [88, 24, 120],
  [190, 56, 96],
  [246, 140, 40],
  [252, 250, 190],
];

const coverViewport = `#version 300 es
void main() {
  gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}`;

const shade = `#version 300 es
precision highp float;
uniform highp sampler2D image;
uniform float gain;
uniform bool isErrorMap;
out vec4 color;

const vec3 ramp[5] = vec3[](${errorColors.map((rgb) => `vec3(${rgb})`)});

vec3 errorColor(float error) {
  float decade = log2(max(error, 1e-9)) / log2(10.0);
  float place = clamp(decade - float(${errorDecades.low}), 0.0, 3.999);
  return mix(ramp[int(place)], ramp[int(place) + 1], fract(place)) / 255.0;
}

void main() {
  vec3 texel = texelFetch(image, ivec2(gl_FragCoord.x, ${height}.0 - gl_FragCoord.y), 0).rgb;
  vec3 light = texel * gain;
  vec3 toneMapped = pow(light / (1.0 + light), vec3(1.0 / 2.2));
  color = vec4(isErrorMap ? errorColor(max(texel.r, max(texel.g, texel.b))) : toneMapped, 1.0);
}`;

/** One WebGL2 context that draws textures of the scene's size onto any number of canvases. */
export class Renderer {
  readonly #gl: WebGL2RenderingContext;
  readonly #program: WebGLProgram;

  constructor() {
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    const gl = canvas.getContext('webgl2', { antialias: false });
    // Either extension lets a half-float texture be read back.
    const names = ['EXT_color_buffer_float', 'EXT_color_buffer_half_float'];
    if (!gl || !names.some((name) => gl.getExtension(name))) {
      throw new Error(
        'This view needs WebGL2 with float buffers, which this browser has not enabled.',
      );
    }
    this.#gl = gl;
    this.#program = gl.createProgram();
    this.#attach(gl.VERTEX_SHADER, coverViewport);
    this.#attach(gl.FRAGMENT_SHADER, shade);
    gl.linkProgram(this.#program);
    if (!gl.getProgramParameter(this.#program, gl.LINK_STATUS)) {
      throw new Error(`The shaders did not compile: ${gl.getProgramInfoLog(this.#program)}`);
    }
    gl.useProgram(this.#program);
  }

  #attach(type: GLenum, source: string) {
    const shader = this.#gl.createShader(type) as WebGLShader;
    this.#gl.shaderSource(shader, source);
    this.#gl.compileShader(shader);
    this.#gl.attachShader(this.#program, shader);
  }

  /** Uploads RGBA pixels: float16 bit patterns as they are, or float32 values. */
  upload(pixels: Uint16Array | Float32Array): WebGLTexture {
    const gl = this.#gl;
    const [storage, type] =
      pixels instanceof Uint16Array ? [gl.RGBA16F, gl.HALF_FLOAT] : [gl.RGBA32F, gl.FLOAT];
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, storage, width, height, 0, gl.RGBA, type, pixels);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    return texture;
  }

  /** Draws light at an exposure in stops or, without one, relative errors. */
  draw(texture: WebGLTexture, target: HTMLCanvasElement, exposure?: number) {
    const gl = this.#gl;
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.uniform1f(gl.getUniformLocation(this.#program, 'gain'), 2 ** (exposure ?? 0));
    gl.uniform1i(gl.getUniformLocation(this.#program, 'isErrorMap'), +(exposure === undefined));
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    target.getContext('2d')?.drawImage(gl.canvas, 0, 0);
  }

  /** One pixel's red, green and blue, as the GPU holds them. */
  readBack(texture: WebGLTexture, x: number, y: number): Float32Array {
    const gl = this.#gl;
    const pixel = new Float32Array(4);
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.readPixels(x, y, 1, 1, gl.RGBA, gl.FLOAT, pixel);
    gl.deleteFramebuffer(framebuffer);
    return pixel.subarray(0, 3);
  }

  /** Frees the textures now, since a page may hold only a few contexts. */
  dispose() {
    this.#gl.getExtension('WEBGL_lose_context')?.loseContext();
  }
}
