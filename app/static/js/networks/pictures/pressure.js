import { colour } from "../../base/theme.js";

/** A learned weight as a share from 0 to 1. The scale is fixed, so that pressure is seen to build. @param {number} lift */
export const share = (lift) => Math.max(0, lift) / (Math.abs(lift) + 1.5);

/** @param {CanvasRenderingContext2D} pen @param {number} lift @param {[number, number, number, number]} box */
export function shade(pen, lift, box) {
  if (share(lift) < 0.01) return;
  Object.assign(pen, { fillStyle: colour("pressure"), globalAlpha: share(lift) });
  pen.fillRect(...box);
  pen.globalAlpha = 1;
}
