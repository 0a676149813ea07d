/** @import { Pair, Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
/** @import { Editable } from "./graph-edits.js" */
/** @import { ProblemPicture } from "./pictures/picture.js" */
/** @import { Graph } from "./pictures/types.js" */
import { byId, find } from "../base/dom.js";
import { showNumber } from "../base/numbers.js";
import { offers } from "../base/offered.js";
import { t } from "../base/words.js";
import { ARROWS } from "../map/keyboard.js";
import { describe } from "../views/description.js";
import { Draft } from "./draft.js";
import {
  drawable,
  editable,
  randomEdges,
  withEdgeToggled,
  withVertex,
  withVertexAt,
  withoutVertex,
} from "./graph-edits.js";
import { GraphDrawing } from "./pictures/graph.js";

const DRAG_PIXELS = 5;

/** Adding, dragging, joining and deleting vertices. @param {ProblemPicture} picture @param {Model} model @param {Send} send */
export function setUpGraphEditor(picture, model, send) {
  const { surface } = picture;
  const { canvas } = surface;
  const [colours, count] = [find("#colours", HTMLInputElement), find("#vertex-count", HTMLInputElement)];
  const remove = find("#delete-vertex", HTMLButtonElement);
  /** @type {Draft<Editable & {vertices: number}>} */
  const draft = new Draft(send);
  /** The room's graph. @type {Graph | null} */
  let taken = null;
  /** @type {{vertex: number, from: Pair, moved?: Editable} | null} */
  let drag = null;
  let [selected, cursor] = [-1, 0];
  const drawing = () => (picture.drawing instanceof GraphDrawing ? picture.drawing : null);
  const present = () => draft.latest ?? (taken && editable(taken));
  /** @param {Editable} graph */
  const asProblem = (graph) => ({ ...graph, vertices: graph.points.length });

  /** @param {(graph: Editable) => Editable} edit */
  function change(edit) {
    const graph = present();
    if (graph && offers("cities")) draft.propose(asProblem(edit(graph)));
    select(-1);
  }

  /** @param {number} vertex */
  function select(vertex) {
    selected = vertex;
    remove.disabled = vertex < 0;
    show();
  }

  /** @param {number} vertex */
  function pick(vertex) {
    if (selected < 0 || selected === vertex) select(selected < 0 ? vertex : -1);
    else change((graph) => withEdgeToggled(graph, selected, vertex));
  }

  /** @param {number} vertex */
  const erase = (vertex) => vertex >= 0 && change((graph) => withoutVertex(graph, vertex));

  canvas.onpointerdown = (event) => {
    if (event.button || !offers("cities")) return;
    const from = surface.locate(event);
    drag = { vertex: drawing()?.vertexAt(from) ?? -1, from };
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    if (!drag || drag.vertex < 0) return;
    const [[x, y], graph] = [surface.locate(event), drag.moved ?? present()];
    if (!graph || (!drag.moved && Math.hypot(x - drag.from[0], y - drag.from[1]) < DRAG_PIXELS)) return;
    drag.moved = withVertexAt(graph, drag.vertex, drawing()?.pointAt([x, y]) ?? [0, 0]);
    show();
  };
  canvas.onpointerup = () => {
    if (!drag) return;
    const { vertex, from, moved } = drag;
    drag = null;
    if (moved) change(() => moved);
    else if (vertex >= 0) pick(vertex);
    else if (selected >= 0) select(-1);
    else change((graph) => withVertex(graph, drawing()?.pointAt(from) ?? [0, 0]));
  };
  canvas.onpointercancel = () => {
    drag = null;
    show();
  };
  canvas.oncontextmenu = (event) => {
    event.preventDefault();
    drag = null;
    erase(drawing()?.vertexAt(surface.locate(event)) ?? -1);
  };
  canvas.onkeydown = (event) => {
    const [{ key }, vertices] = [event, drawing()?.count ?? 0];
    if (key in ARROWS && vertices) {
      event.preventDefault();
      cursor = (cursor + ARROWS[key][0] + ARROWS[key][1] + vertices) % vertices;
      send({ type: "point", at: [cursor, 0] });
    } else if (key === "Enter" && cursor < vertices) pick(cursor);
    else if (key === "Delete" || key === "Backspace") erase(selected);
    else if (key === "+") change((graph) => withVertex(graph, [Math.random(), Math.random()]));
  };
  remove.onclick = () => erase(selected);
  byId("clear-graph").onclick = () => change((graph) => ({ ...graph, points: [], edges: [], names: [] }));
  colours.onchange = () => {
    const graph = present();
    // Not as a draft: the room may refuse so many, and later changes must not build on them.
    if (graph) send({ type: "problem", problem: { ...asProblem(graph), colours: colours.valueAsNumber } });
  };
  byId("random-graph").onclick = () => {
    if (!taken || !count.reportValidity()) return;
    const [{ kind, colours }, vertices] = [taken, count.valueAsNumber];
    const edges = randomEdges(vertices, Math.max(2, colours ?? vertices));
    send({ type: "problem", problem: { kind, colours, vertices, edges } });
  };

  model.watch(["map"], () => {
    const map = /** @type {Graph | undefined} */ (model.now.map);
    taken = map && ["colouring", "max-cut"].includes(map.kind) ? map : null;
    if (draft.isNews(taken && asProblem(editable(taken))))
      [selected, drag, remove.disabled] = [-1, null, true];
    if (!taken) return;
    const size = { vertices: taken.points.length / 2, edges: taken.weights.length };
    showNumber(colours, taken.colours ?? 3);
    describe(canvas, () => t("graph-size", size));
  });
  model.watch(["map", "frame"], show);

  function show() {
    if (!taken) return;
    const [{ frame }, changed] = [model.now, drag?.moved ?? draft.latest];
    picture.selected = selected < 0 ? -1 : selected * (taken.colours ?? 1);
    picture.show(
      changed ? drawable(changed) : taken,
      draft.latest ? [] : (frame?.layers ?? []),
      frame?.focus,
    );
  }
}
