// WebGL: flat-shaded triangles and lines, seen without perspective so that equal lengths look equal.

/**
 * @typedef {object} Camera
 * @property {Angle} angle
 * @property {Vec} centre
 * @property {number} pixel Metres to a CSS pixel.
 * @property {{x: number, y: number, width: number, height: number}} port Where on the canvas, in CSS pixels.
 * @property {boolean} [isSideOn] It sees an overlap as a narrow band, which is then painted even behind the subject.
 * @property {Box} [within] It sees nothing outside this.
 */
/**
 * @typedef {object} Brush
 * @property {number[]} colour Red, green and blue, from 0 to 1.
 * @property {number} [alpha] With 0 it writes no colour.
 * @property {Vec} [shift] Moves what is drawn.
 * @property {number} [lift] Pixels toward the eye, to settle which of two flush things shows.
 * @property {Box} [within] Nothing is drawn outside it.
 * @property {'near' | 'far'} [half] Only what is above the frame's floor and before or over it, or only the rest.
 * @property {'core' | 'rim'} [zone] Only what is well within reach, or only the rest, which fades out.
 * @property {number} [reach] How many times the close-up's own.
 * @property {boolean} [striped]
 * @property {boolean} [ruled] With a grid, which shows its slope and its scale.
 * @property {boolean} [seeThrough] It hides nothing that is drawn later.
 * @property {number} [width] Of lines, in pixels.
 */

/** Of a close-up's reach. Past it, things fade. */
const coreShare = 0.7;
const endless = 1e9, everywhere = grownBox({min: [0, 0, 0], max: [0, 0, 0]}, endless);

const vertexShader = `#version 300 es
in vec3 corner;
uniform mat3 basis;
uniform vec3 shift, centre, nudge, scale;
out vec3 at;
void main() {
  at = corner + shift;
  gl_Position = vec4(((at - centre) * basis + nudge) * scale, 1);
}`;

const fragmentShader = `#version 300 es
precision highp float;
in vec3 at;
uniform mat3 basis;
uniform vec3 low, high, halves;
uniform vec4 colour;
uniform float reach, side, zone, stripe, grid, shading;
out vec4 result;
void main() {
  vec3 normal = cross(dFdx(at), dFdy(at));
  vec3 rule = abs(fract(at / max(grid, 1e-9)) - 0.5) * grid / max(fwidth(at), 1e-9);
  bool isNear = at.y > halves.x && (at.y > halves.y || dot(at.xz, normalize(basis[2].xz)) > halves.z);
  float away = length(at) / reach;
  if (away > 1.0 || any(lessThan(at, low)) || any(greaterThan(at, high)) || side == (isNear ? -1.0 : 1.0)) discard;
  if (zone == (away < ${coreShare} ? -1.0 : 1.0)) discard;
  if (stripe > 0.0 && fract((gl_FragCoord.x + gl_FragCoord.y) / stripe) < 0.5) discard;
  vec4 tone = colour;
  if (shading > 0.0) {
    normal = normalize(normal);
    tone.rgb *= 0.83 + 0.17 * normal.y - 0.1 * dot(normal, basis[0]) + 0.03 * dot(normal, basis[2]);
    vec2 lines = abs(normal.y) > 0.4 ? rule.xz : abs(normal.x) > abs(normal.z) ? rule.yz : rule.xy;
    if (grid > 0.0) tone = mix(vec4(tone.rgb * 0.88, sqrt(tone.a)), tone, min(min(lines.x, lines.y), 1.0));
  }
  result = vec4(tone.rgb, tone.a * (1.0 - smoothstep(${coreShare}, 1.0, away)));
}`;

class Painter {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    const program = gl.createProgram();
    for (const [type, source] of /** @type {const} */ ([[gl.VERTEX_SHADER, vertexShader], [gl.FRAGMENT_SHADER, fragmentShader]])) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    /** @type {Map<string, WebGLUniformLocation>} */
    this.uniforms = new Map();
    for (let i = 0; i < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); ++i) {
      const {name} = gl.getActiveUniform(program, i);
      this.uniforms.set(name, gl.getUniformLocation(program, name));
    }
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
    for (const feature of [gl.DEPTH_TEST, gl.SCISSOR_TEST, gl.BLEND]) gl.enable(feature);
    gl.depthFunc(gl.LEQUAL);
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
    /**
     * The first vertex of each list that is loaded.
     * @type {Map<ArrayLike<number>, number>}
     */
    this.starts = new Map();
    this.reach = 1;
    this.pixel = 1;
    this.within = everywhere;
    this.density = 1;
  }

  /**
   * Null where there is no WebGL 2.
   * @param {HTMLCanvasElement} canvas
   */
  static on(canvas) {
    const gl = canvas.getContext('webgl2', {stencil: true, preserveDrawingBuffer: true});
    return gl && new Painter(gl);
  }

  /** @param {string} name @param {number[]} values */
  set(name, ...values) {
    const {gl} = this, setters = {1: gl.uniform1fv, 3: gl.uniform3fv, 4: gl.uniform4fv};
    setters[/** @type {1 | 3 | 4} */ (values.length)].call(gl, this.uniforms.get(name), values);
  }

  /** @param {Model} model */
  load({figures, crossings}) {
    const lists = [...figures.flatMap(figure => figure.patches.map(patch => patch.corners)), ...figures.map(figure => figure.folds), crossings];
    const all = new Float32Array(lists.reduce((total, list) => total + list.length, 0));
    let end = 0;
    this.starts.clear();
    for (const list of lists) {
      all.set(list, end);
      this.starts.set(list, end / 3);
      end += list.length;
    }
    this.gl.bufferData(this.gl.ARRAY_BUFFER, all, this.gl.STATIC_DRAW);
  }

  /**
   * Clears the camera's port, and looks through it.
   * @param {Model} model
   * @param {Camera} camera
   * @param {number[]} paper
   * @param {number} density Pixels of the canvas to a CSS pixel.
   */
  begin({view: {reach}, frame}, {angle, centre, pixel, port, within}, paper, density) {
    const {gl} = this, {right, up, toward} = basisOf(angle);
    const [x, y, width, height] = [port.x, port.y, port.width, port.height].map(length => Math.round(length * density));
    gl.viewport(x, gl.canvas.height - y - height, width, height);
    gl.scissor(x, gl.canvas.height - y - height, width, height);
    gl.clearColor(paper[0], paper[1], paper[2], 1);
    gl.colorMask(true, true, true, true);
    gl.clear(gl.COLOR_BUFFER_BIT);
    this.forgetDepth();
    gl.uniformMatrix3fv(this.uniforms.get('basis'), false, [...right, ...up, ...toward]);
    this.set('centre', ...centre);
    this.set('scale', 2 / (port.width * pixel), 2 / (port.height * pixel), -1 / (20 * reach + norm(centre)));
    this.reach = reach;
    const level = unit([toward[0], 0, toward[2]]);
    this.set('halves', frame.min[1] + 0.02, frame.max[1] + spanOf(frame) / 4, Math.min(...cornersOf(frame).map(corner => dot(corner, level))) / 2);
    this.pixel = pixel;
    this.within = within ?? everywhere;
    this.density = density;
  }

  forgetDepth() {
    this.gl.depthMask(true);
    this.gl.clearStencil(128);
    this.gl.clear(this.gl.DEPTH_BUFFER_BIT | this.gl.STENCIL_BUFFER_BIT);
  }

  /** @param {number} mode @param {ArrayLike<number>[]} lists @param {Brush} brush */
  draw(mode, lists, {colour, alpha = 1, shift = [0, 0, 0], lift = 0, reach = 1, within, half, zone, striped, ruled, seeThrough, width = 1}) {
    const {gl, pixel, density} = this;
    /** @type {number[][]} */
    const runs = [];
    for (const list of lists.filter(each => each.length)) {
      const start = this.starts.get(list), last = runs[runs.length - 1];
      if (last?.[1] === start) last[1] += list.length / 3;
      else runs.push([start, start + list.length / 3]);
    }
    if (!runs.length) return;
    this.set('colour', ...colour, alpha);
    this.set('reach', reach * this.reach);
    this.set('shift', ...shift);
    const {min, max} = reach === endless ? everywhere : commonBox(within ?? everywhere, this.within);
    this.set('low', ...min);
    this.set('high', ...max);
    this.set('side', half ? (half === 'near' ? 1 : -1) : 0);
    this.set('zone', zone ? (zone === 'core' ? 1 : -1) : 0);
    this.set('stripe', striped ? 16 * density : 0);
    this.set('grid', ruled ? 2 ** Math.ceil(Math.log2(50 * pixel)) : 0);
    this.set('shading', mode === gl.TRIANGLES ? 1 : 0);
    gl.colorMask(alpha > 0, alpha > 0, alpha > 0, false);
    gl.depthMask(!seeThrough);
    // WebGL's lines are one pixel wide, so a wider one is several.
    const spread = (width - 1 / density) / 2 * pixel;
    for (const [dx, dy] of width > 1 ? [[1, 0], [-1, 0], [0, 1], [0, -1]] : [[0, 0]]) {
      this.set('nudge', dx * spread, dy * spread, lift * pixel);
      for (const [start, end] of runs) gl.drawArrays(mode, start, end - start);
    }
  }

  /** @param {Figure[]} figures @param {Brush} brush */
  fill(figures, brush) {
    this.draw(this.gl.TRIANGLES, figures.flatMap(figure => figure.patches.map(patch => patch.corners)), brush);
  }

  /**
   * Only the faces nearest the eye, so that a see-through figure has one even tone.
   * @param {Figure[]} figures
   * @param {Brush} brush
   */
  glaze(figures, brush) {
    this.fill(figures, {...brush, alpha: 0});
    this.fill(figures, brush);
  }

  /** @param {ArrayLike<number>[]} lists @param {Brush} brush */
  stroke(lists, brush) {
    this.draw(this.gl.LINES, lists, {...brush, lift: (brush.lift ?? 0) + 2.5, seeThrough: true});
  }

  /** @param {Figure[]} figures @param {Brush} brush */
  outline(figures, brush) {
    this.stroke(figures.map(figure => figure.folds), brush);
  }

  /**
   * Paints the nearest faces of `inner` where they are within `outer`: where the eye's ray has entered it more often than
   * left it, as with shadow volumes (Heidmann, "Real shadows, real time").
   * @param {Figure[]} inner
   * @param {Figure[]} outer
   * @param {Brush} brush
   * @param {'nearest' | 'hidden' | 'outside'} which With "hidden" the rest of `inner` lets them show through, and with
   *     "outside" it is the faces that are not within.
   */
  fillWithin(inner, outer, brush, which) {
    const {gl} = this;
    this.forgetDepth();
    this.fill(inner, {...brush, alpha: 0, within: which === 'hidden' ? brush.within : undefined});
    gl.enable(gl.STENCIL_TEST);
    gl.stencilFunc(gl.ALWAYS, 0, 255);
    gl.stencilOpSeparate(gl.FRONT, gl.KEEP, gl.KEEP, gl.INCR);
    gl.stencilOpSeparate(gl.BACK, gl.KEEP, gl.KEEP, gl.DECR);
    // Faces beyond the reach count too, and so does one that is flush to within a millimetre.
    this.fill(outer, {colour: brush.colour, alpha: 0, seeThrough: true, reach: endless, lift: Math.max(0.001 / this.pixel, 0.25)});
    gl.stencilFunc(which === 'outside' ? gl.EQUAL : gl.LESS, 128, 255);
    gl.stencilOp(gl.KEEP, gl.KEEP, gl.KEEP);
    this.fill(inner, brush);
    gl.disable(gl.STENCIL_TEST);
  }
}
