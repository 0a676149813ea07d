const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");
const GLIDE_MILLISECONDS = 280;

/** Glides from frame to frame, so that the eye can follow the ball from one pair of valleys to the next. */
export class Camera {
  /** @type {number[]} */
  #from = [];
  /** @type {number[]} */
  #to = [];
  #since = -Infinity;
  #shiftedAt = -Infinity;

  get moving() {
    return performance.now() < this.#since + GLIDE_MILLISECONDS;
  }

  /** Left, right, low and high. */
  get frame() {
    const left = Math.max(0, 1 - (performance.now() - this.#since) / GLIDE_MILLISECONDS) ** 2;
    return this.#to.map((to, index) => (left ? to + left * (this.#from[index] - to) : to));
  }

  /** @param {number[]} frame */
  jump(frame) {
    [this.#to, this.#since] = [frame, -Infinity];
  }

  /** @param {number[]} frame @param {number} shift by which the places have been renumbered */
  glide(frame, shift) {
    // Valleys that come faster than a glide would leave the camera ever further behind.
    const outrun = performance.now() < this.#shiftedAt + GLIDE_MILLISECONDS;
    if (shift) this.#shiftedAt = performance.now();
    if ((shift && outrun) || REDUCED_MOTION.matches || !this.#to.length) return this.jump(frame);
    if (!shift && String(frame) === String(this.#to)) return;
    this.#from = this.frame.map((each, index) => (index < 2 ? each - shift : each));
    [this.#to, this.#since] = [frame, performance.now()];
  }
}
