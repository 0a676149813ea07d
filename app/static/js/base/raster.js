const offscreen = document.createElement("canvas");

/** Dots and hairlines set pixel by pixel. For thousands of them, that is ten times quicker than a path. */
export class Raster {
  /** @param {number} width @param {number} height in CSS pixels @param {string} tint */
  constructor(width, height, tint) {
    this.size = [width, height];
    this.ratio = devicePixelRatio;
    this.width = Math.ceil(width * this.ratio);
    this.height = Math.ceil(height * this.ratio);
    this.image = new ImageData(this.width, this.height);
    this.pixels = new Uint32Array(this.image.data.buffer);
    this.ink = pixelOf(tint) | (255 << 24);
  }

  /** @param {number} x @param {number} y @param {number} size in device pixels */
  dot(x, y, size) {
    const [left, top] = [Math.round(x * this.ratio - size / 2), Math.round(y * this.ratio - size / 2)];
    for (let at = 0; at < size * size; at++) this.#set(left + (at % size), top + Math.floor(at / size));
  }

  /** Only the part within sight is walked. @param {number} x @param {number} y @param {number} toX @param {number} toY */
  line(x, y, toX, toY) {
    const dx = toX - x;
    const dy = toY - y;
    const [width, height] = this.size;
    const enter = Math.max(
      0,
      dx ? ((dx > 0 ? 0 : width) - x) / dx : 0,
      dy ? ((dy > 0 ? 0 : height) - y) / dy : 0,
    );
    const leave = Math.min(
      1,
      dx ? ((dx > 0 ? width : 0) - x) / dx : 1,
      dy ? ((dy > 0 ? height : 0) - y) / dy : 1,
    );
    const stride = 1 / (this.ratio * Math.max(Math.abs(dx), Math.abs(dy)));
    for (let share = enter; share <= leave; share += stride) {
      this.#set(Math.floor((x + share * dx) * this.ratio), Math.floor((y + share * dy) * this.ratio));
    }
  }

  /** @param {CanvasRenderingContext2D} pen */
  paste(pen) {
    const { width, height, ratio } = this;
    pen.drawImage(asCanvas(this.image), 0, 0, width / ratio, height / ratio);
  }

  /** @param {number} x @param {number} y */
  #set(x, y) {
    if (x >= 0 && y >= 0 && x < this.width && y < this.height) this.pixels[y * this.width + x] = this.ink;
  }
}

/** A theme colour as a pixel of an image, with no opacity yet. @param {string} hex */
export function pixelOf(hex) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  return red | (green << 8) | (blue << 16);
}

/** An image that can be drawn scaled, until the next call. @param {ImageData} image */
export function asCanvas(image) {
  Object.assign(offscreen, { width: image.width, height: image.height })
    .getContext("2d")
    ?.putImageData(image, 0, 0);
  return offscreen;
}
