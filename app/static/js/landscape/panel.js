/** @import { Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
/** @import { Ground } from "./types.js" */
import { byId, find, make, refill } from "../base/dom.js";
import { Surface } from "../base/surface.js";
import { t } from "../base/words.js";
import { describe } from "../views/description.js";
import { Tabs } from "../views/tabs.js";
import { Camera } from "./camera.js";
import { hasNextWell, paintValleys, valleysFrame, valleysInWords } from "./valleys.js";
import { paintWhole, wholeInWords } from "./whole.js";

/**
 * The landscape panel: a network's valleys, or all the tours of a small map. Returns its canvas while that shows.
 * @param {Model} model
 * @param {Send | null} send
 */
export function setUpLandscape(model, send) {
  const [panel, moves] = [byId("landscape"), find("#landscape-moves", HTMLSelectElement)];
  const surface = new Surface(find("#ground", HTMLCanvasElement), paint);
  const tabs = new Tabs(byId("landscape-tabs"), update, "landscape");
  const camera = new Camera();
  let whole = false;
  /** @type {{ground?: Ground, run?: unknown}} */
  let last = {};
  moves.disabled = !send;
  moves.onchange = () => send?.({ type: "landscape", moves: moves.value });
  model.watch(["valleys", "ball", "tours", "path", "setup"], update);
  return () => (surface.visible ? surface : undefined);

  function update() {
    const { valleys, ball, tours, path, map } = model.now;
    const names = [...(valleys ? ["valleys-tab"] : []), ...(tours ? ["all-tours-tab"] : [])];
    whole = names[tabs.offer(names)] === "all-tours-tab";
    // While the first cities are being placed, the map must not change size under the pointer.
    if (map?.kind !== "cities" || map.count > 3 || names.length) panel.hidden = !names.length;
    if (valleys && isAskedForAsTab(model)) panel.removeAttribute("data-withheld");
    moves.hidden = !whole;
    if (tours) {
      const choices = Object.entries(tours.choices);
      refill(moves, choices, () => choices.map(([value, key]) => make("option", { value }, t(key))));
      moves.value = tours.moves;
    }
    if (valleys && ball) aim(valleys, valleysFrame(valleys, ball));
    describe(surface.canvas, () => {
      if (whole && tours && path) return wholeInWords(tours, path);
      return valleys && ball ? valleysInWords(valleys, ball) : "";
    });
    surface.paint();
  }

  /** @param {Ground} ground @param {number[]} frame */
  function aim(ground, frame) {
    const shift = last.ground && last.run === model.now.setup ? ground.minimum - last.ground.minimum : NaN;
    const earlier = shift > 0 && last.ground ? last.ground : ground;
    if (Math.abs(shift) <= 1) camera.glide(frame, hasNextWell(earlier) ? shift : 0);
    else camera.jump(frame);
    last = { ground, run: model.now.setup };
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} width @param {number} height */
  function paint(pen, width, height) {
    const { valleys, ball, tours, path } = model.now;
    if (whole && tours && path) paintWhole(pen, width, height, tours, path);
    else if (valleys && ball) {
      const onPage = pen === surface.pen;
      paintValleys(pen, width, height, valleys, ball, onPage ? camera.frame : valleysFrame(valleys, ball));
      if (onPage && camera.moving) surface.request();
    }
  }
}

/** Lessons and embeds may name the valleys as the tab after the mechanism panel's last. @param {Model} model */
function isAskedForAsTab(model) {
  const tabs = model.now.frame?.layers.filter(({ layer }) => layer === "matrix" || layer === "table");
  const chosen = Number(new URLSearchParams(location.search).get("panel"));
  return chosen === tabs?.length && !byId("mechanism").hasAttribute("data-withheld");
}
