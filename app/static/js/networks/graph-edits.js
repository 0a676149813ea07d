// Changes to a graph. Each gives a new one.
/** @import { Graph } from "./pictures/types.js" */

/** @typedef {{kind: Graph["kind"], points: number[][], edges: number[][], names: string[], colours?: number}} Editable */

/** @param {Graph} graph @returns {Editable} */
export function editable({ kind, points, ends, weights, names, colours }) {
  return {
    kind,
    names,
    colours,
    points: Array.from({ length: points.length / 2 }, (_, at) => [points[2 * at], points[2 * at + 1]]),
    edges: Array.from(weights, (weight, at) => [ends[2 * at], ends[2 * at + 1], weight]),
  };
}

/** @param {Editable} graph @returns {Graph} */
export function drawable({ edges, points, ...rest }) {
  const [ends, weights] = [edges.flatMap(([a, b]) => [a, b]), edges.map(([, , weight]) => weight)];
  return { ...rest, points: points.flat(), ends, weights };
}

/** @param {Editable} graph @param {number[]} point @returns {Editable} */
export function withVertex({ points, names, ...rest }, point) {
  return {
    ...rest,
    points: [...points, point],
    names: names.length ? [...names, String(names.length + 1)] : [],
  };
}

/** @param {Editable} graph @param {number} vertex @param {number[]} point @returns {Editable} */
export function withVertexAt(graph, vertex, point) {
  return { ...graph, points: graph.points.map((each, at) => (at === vertex ? point : each)) };
}

/** @param {Editable} graph @param {number} vertex @returns {Editable} */
export function withoutVertex({ points, names, edges, ...rest }, vertex) {
  const left = edges.filter(([a, b]) => a !== vertex && b !== vertex);
  return {
    ...rest,
    points: points.filter((_, at) => at !== vertex),
    names: names.filter((_, at) => at !== vertex),
    edges: left.map(([a, b, weight]) => [a - Number(a > vertex), b - Number(b > vertex), weight]),
  };
}

/** @param {Editable} graph @param {number} one @param {number} other @returns {Editable} */
export function withEdgeToggled(graph, one, other) {
  const left = graph.edges.filter(([a, b]) => !((a === one && b === other) || (a === other && b === one)));
  return { ...graph, edges: left.length < graph.edges.length ? left : [...left, [one, other, 1]] };
}

/** About two edges a vertex. None joins two vertices of one hidden colour, so a colouring exists. @param {number} vertices @param {number} colours */
export function randomEdges(vertices, colours) {
  /** @type {Map<number, number[]>} */
  const edges = new Map();
  const hidden = Array.from({ length: vertices }, (_, at) => [at % colours, Math.random()])
    .sort(([, one], [, other]) => one - other)
    .map(([colour]) => colour);
  for (let tries = 0; tries < 20 * vertices && edges.size < 2 * vertices; tries++) {
    const [a, b] = [0, 1].map(() => Math.floor(Math.random() * vertices)).sort((x, y) => x - y);
    if (hidden[a] !== hidden[b]) edges.set(a * vertices + b, [a, b]);
  }
  return [...edges.values()];
}
