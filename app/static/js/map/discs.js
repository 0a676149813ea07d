// What a network on the roads has learned, and where it is at fault.
/** @import { DiscsLayer, Numbers, Pair } from "../types.js" */
/** @import { Scene } from "./scene.js" */
import { circle, dot } from "../base/surface.js";
import { colour, font, magnification, roleColour } from "../base/theme.js";

const MOST_COUNTED = 40;
const SMALLEST_RADIUS = 1.5; // pixels

/** Each shape is opaque, so that a moat shows as a band round those within it. @param {Scene} scene @param {DiscsLayer} layer */
export function drawDiscs(scene, { cities, radii, ends, roles, shades }) {
  const { pen, camera } = scene;
  const largest = 4 * Math.max(camera.width, camera.height);
  for (let shape = 0, disc = 0; shape < ends.length; shape++) {
    pen.beginPath();
    for (; disc < ends[shape]; disc++) {
      const [at, radius] = [scene.at(cities[disc]), Math.min(largest, radii[disc] * camera.scale)];
      if (radius > SMALLEST_RADIUS && camera.contains(...at, radius)) circle(pen, at, radius);
    }
    const tint = roleColour(roles[shape]);
    // The fill covers the inner half of the stroke, and leaves the outline of the union.
    if (scene.labelled)
      Object.assign(pen, { strokeStyle: mixed(tint, 2 * shades[shape]), lineWidth: 2.5 }).stroke();
    pen.fillStyle = mixed(tint, shades[shape]);
    pen.fill();
  }
}

/** @param {string} tint @param {number} share of it, over the panel's colour */
function mixed(tint, share) {
  const channels = [1, 3, 5].map((at) => {
    const [ground, ink] = [colour("panel"), tint].map((hex) => parseInt(hex.slice(at, at + 2), 16));
    return Math.round(ground + share * (ink - ground));
  });
  return `rgb(${channels.join(", ")})`;
}

/** A ring round each city, and while they are few, a badge with its count. @param {Scene} scene @param {Numbers} cities @param {Numbers} counts @param {string} tint */
export function drawCounts(scene, cities, counts, tint) {
  const { pen } = scene;
  scene.halos(cities, tint);
  if (cities.length > MOST_COUNTED) return;
  const size = (scene.labelled ? 10 : 8) * magnification();
  const away = 0.7 * (scene.radius + size + 2);
  Object.assign(pen, { font: font(1.3 * size, 800), textAlign: "center" });
  Array.from(cities).forEach((city, index) => {
    const [x, y] = scene.at(city);
    const at = /** @type {Pair} */ ([x + away, y - away]);
    dot(pen, at, size, tint);
    pen.fillStyle = colour("panel");
    pen.fillText(`${counts[index] < 0 ? "−" : "+"}${Math.abs(counts[index])}`, at[0], at[1] + 1);
  });
}
