// Never run. The check must object to each line that is marked, and to no other.
const form = document.createElement("form");
const canvas = document.createElement("canvas");
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

form.reset();
pen.roundRect(0, 0, 1, 1, 1);
pen.reset(); // too new
canvas.checkVisibility(); // too new
document.querySelector("p")?.showPopover(); // too new
Object.assign(pen, { letterSpacing: "1px" }); // too new
URL.canParse("/"); // too new
requestIdleCallback(() => {}); // too new
export const { size } = new URLSearchParams(); // too new
