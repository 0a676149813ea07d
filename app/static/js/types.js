// The shapes of what the server sends. They mirror solvers/view.py and app/live/stages/describe.py.
/** @import { Entry, Findings, Lane, RouteTable, Trial } from "./comparing/types.js" */

/** @typedef {ArrayLike<number> & Iterable<number>} Numbers */
/** @typedef {{key: string, args: Record<string, string | Message>}} Message */
/** @typedef {boolean | number | string} Value */
/** @typedef {[number, number]} Pair */

/** @typedef {{layer: "tour", order: Numbers, role: number, length: number | null}} TourLayer */
/** @typedef {{layer: "edges", pairs: Numbers, role: number, strengths: Numbers | null, bands: boolean, neurons: boolean}} EdgesLayer */
/** @typedef {{layer: "marks", cities: Numbers, role: number, counts: Numbers | null}} MarksLayer */
/** @typedef {{layer: "discs", cities: Numbers, radii: Numbers, ends: Numbers, roles: Numbers, shades: Numbers}} DiscsLayer */
/** @typedef {{layer: "ring", points: Numbers, radius: number}} RingLayer */
/** @typedef {{layer: "forces", origins: Numbers, vectors: Numbers, role: number}} ForcesLayer */
/**
 * @typedef {object} MatrixLayer
 * @property {"matrix"} layer
 * @property {Pair} shape
 * @property {Numbers} values 0..255
 * @property {Pair | null} active
 * @property {string} click
 * @property {[Numbers, Numbers] | null} sums 0..255 for up to twice the total
 * @property {number} total
 * @property {boolean} rows_are_cities
 * @property {boolean} columns_are_cities
 */
/** @typedef {{cells: (string | Message)[], role: number | null, values: number[] | null, example: string}} Row */
/** @typedef {{layer: "table", columns: string[], rows: Row[], click: string, name: string | null}} TableLayer */
/** @typedef {{label: string, x: Numbers, y: Numbers, role: number, style: "line" | "dots" | "ball"}} Line */
/** @typedef {{layer: "plot", name: string, x_label: string, y_label: string, lines: Line[]}} PlotLayer */
/** @typedef {TourLayer | EdgesLayer | MarksLayer | DiscsLayer | RingLayer | ForcesLayer} MapLayer */
/**
 * @typedef {object} StatesLayer
 * @property {"states"} layer
 * @property {Numbers} energies
 * @property {Numbers} transitions
 * @property {Numbers} equilibria
 * @property {Numbers} minima
 * @property {Numbers} cyclic
 * @property {number} present
 */
/** @typedef {MatrixLayer | TableLayer | PlotLayer | StatesLayer} PanelLayer */

/**
 * @typedef {object} Frame
 * @property {number} step
 * @property {number} count
 * @property {number} frontier
 * @property {string} status
 * @property {boolean} ended
 * @property {boolean} off_best it has stopped, and not on its best tour
 * @property {Pair | null} focus
 * @property {(MapLayer | PanelLayer)[]} layers
 * @property {Message} sentence
 * @property {{text: string, needs: string}[]} advice each with the control that it needs
 * @property {number | null} phase
 * @property {Message[]} detail
 * @property {[string, string | Message][]} facts
 * @property {Record<number, number>} levels
 * @property {Lane[]} [lanes] in a race
 */

/**
 * @typedef {object} CityMap
 * @property {string} kind
 * @property {string} title
 * @property {string} metric
 * @property {number} count
 * @property {number} dimensions
 * @property {Numbers} positions
 * @property {string[]} names
 * @property {boolean} scaled
 * @property {number | null} globe its radius, if the cities lie on one
 * @property {[string, Numbers][]} graticule
 * @property {number} framing
 */

/** @typedef {{kind: "network", weights: number[][], thresholds: number[], start: number[]}} Network */
/** @typedef {{kind: "patterns", side: number, stored: string[], cue: string}} Patterns */
/** @typedef {{kind: "queens", size: number}} Queens */

/** @typedef {{label: string, role: number | null, style: string, own_scale: boolean, steep_start: boolean}} Series */
/** @typedef {{name: string, question: string, series: number[], legend: Record<number, string>, extra: number[]}} Chart */
/**
 * @typedef {object} Parameter
 * @property {string} name
 * @property {string} label
 * @property {string} help
 * @property {string} symbol
 * @property {boolean} main
 * @property {boolean} log
 * @property {boolean} whole
 * @property {boolean} text
 * @property {Pair | null} range
 * @property {Record<string, string>} choices
 */
/** @typedef {{name: string, title: string, family: string, line: string, fits: boolean, limit: number}} SolverChoice */
/**
 * @typedef {object} Setup
 * @property {import("./comparing/types.js").Measure} [measure] in a race
 * @property {string} solver
 * @property {SolverChoice[]} solvers
 * @property {string} question
 * @property {{counter: number, name: string}[]} units
 * @property {[string, number][]} phases
 * @property {Series[]} series
 * @property {Chart[]} charts
 * @property {[number, string][]} [ticks] labels along the bottom of the chart
 * @property {[string, Record<string, Value>][]} presets
 * @property {Parameter[]} parameters
 * @property {Record<string, Value>} defaults
 */

/**
 * @typedef {object} Controls
 * @property {boolean} playing
 * @property {boolean} seeking
 * @property {number} unit
 * @property {number} speed
 * @property {Pair | null} window the first and last step on a zoomed chart
 * @property {boolean} undo
 * @property {boolean} redo
 * @property {number} [given] how many of the run's edits are part of a lesson's start
 * @property {Record<string, Value>} parameters
 */

/** @typedef {{whole: boolean, sizes: number[], steps: Numbers, values: Numbers, roles: Numbers}} CurvePoints */
/** @typedef {{length: number, tour: Numbers, bound: number, proved: boolean}} Yardstick */
/** @typedef {{steps: number[], values: number[], roles: number[]}} Curve */

/**
 * The latest of each topic. `hover`, `camera` and `zoom` are the page's own.
 * @typedef {object} Topics
 * @property {Frame} frame
 * @property {CityMap} map
 * @property {Setup} setup
 * @property {Controls} controls
 * @property {Curve[]} curves
 * @property {{name: string, step: number} | null} lesson that the presenter is giving
 * @property {string} fullScreen the id of the panel that fills the presenter's screen, if any
 * @property {Curve[] | null} ghost
 * @property {Pair[] | null} milestones counts of the page's unit with their steps; null if it is the step
 * @property {{first: number, last: number, curves: Curve[], milestones: Pair[] | null} | null} excerpt
 * @property {null} zoom changes when this page has zoomed the chart
 * @property {import("./landscape/types.js").Ground | null} valleys
 * @property {import("./landscape/types.js").Ball | null} ball
 * @property {import("./landscape/types.js").AllTours | null} tours
 * @property {import("./landscape/types.js").Path | null} path
 * @property {{tour: Numbers | null, length: number | null}} best
 * @property {{order: Numbers, shown: boolean, length: number | null, stamp: string}} hand the tour drawn by hand
 * @property {{found: Yardstick | null, pending: boolean}} yardstick
 * @property {{tour: Numbers | null, length: number | null, steps: number, difference: Message | null} | null} recorded
 * @property {Message | null} outdated that a solver's rule has changed since what was opened was stored
 * @property {string | null} stored the saved run that was opened, if playing does not give its result
 * @property {{untouched: boolean} | null} offer to share that, and whether the run still stands as it opened
 * @property {{what: string, file: string, text: string | null}} export
 * @property {Entry[]} lineup
 * @property {Findings | null} findings
 * @property {{listing: {group: number, order: string, start: number}, rows: Trial[]}} trials
 * @property {RouteTable[] | null} paper
 * @property {import("./comparing/types.js").Labels | null} labels what the findings or the paper's table are of
 * @property {boolean} superseded the cities or the contenders have changed since
 * @property {{length: number, proved: boolean} | null} tableOptimum
 * @property {string | null} repeat the command that makes that result again, as JSON
 * @property {string} handover a saved run, for Explore to open
 * @property {import("./polls/types.js").Poll | null} poll the one that is shown
 * @property {{polls: import("./polls/types.js").PollRecord[], step: object | null}} otherPolls
 * @property {import("./polls/types.js").Vote} voted this phone's answer, once it is counted
 * @property {string} pollsCsv
 * @property {number} audience how many follow
 * @property {[number, {name: string, length: number, algorithm: boolean, tag: string}][] | null} challenge
 * @property {{number: number, state: "open" | "ended", aside: boolean} | null} round the one whose board that is
 * @property {{number: number, cities: object}[]} rounds all that the presenter's tab keeps of the challenge
 * @property {boolean} presenterAway
 * @property {string} problem as JSON
 * @property {{solver: string, seed: number}} run
 * @property {string | null} preparing
 * @property {null} camera changes when the map must be painted again
 * @property {number | null} hover the city under the pointer
 */

/** @typedef {{type: string} & Record<string, unknown>} Command */
/** @typedef {(command: Command) => void} Send */

export {};
