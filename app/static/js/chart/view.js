/** @import { Chart, Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
/** @import { Key, Plot } from "./plots.js" */
import { Scale } from "../base/axes.js";
import { byId, find, make, refill, setText } from "../base/dom.js";
import { Surface } from "../base/surface.js";
import { magnification, roleName } from "../base/theme.js";
import { t } from "../base/words.js";
import { curveInWords, describe } from "../views/description.js";
import { Tabs } from "../views/tabs.js";
import { followInput } from "./input.js";
import { drawKeys, drawPlot, keyOf } from "./plots.js";
import { ghostWithin, samplesOf, within } from "./samples.js";
import { drawStepAxis } from "./step-axis.js";
import { StepWindow } from "./window.js";

const [LEFT, RIGHT, AXIS, HEADING] = [54, 10, 23, 20]; // pixels
const UPPER_SHARE = 0.62;

/** The run's curves, which are also its timeline: dragging along them rewinds. */
export class ChartView {
  /** The height of the x-axis in the latest painting. */
  floor = 0;
  #across = [0, 1];
  /** @type {Plot[]} */
  #plots = [];
  #more = new URLSearchParams(location.search).get("curves") === "all";

  /** @param {Model} model @param {Send | null} send null only watches */
  constructor(model, send) {
    this.model = model;
    const canvas = find("#chart", HTMLCanvasElement);
    this.surface = new Surface(canvas, (pen, width, height) => this.paint(pen, width, height));
    this.tabs = new Tabs(byId("chart-tabs"), () => this.#update(), "chart");
    this.shown = new StepWindow(model, send, () => model.set("zoom", null));
    model.watch(["frame", "curves", "ghost", "setup", "controls", "excerpt", "milestones", "zoom"], () =>
      this.#update(),
    );
    byId("chart-more").onclick = () => {
      this.#more = !this.#more;
      this.#update();
    };
    byId("chart-zoom").hidden = !send;
    if (send) followInput(this, send);
  }

  /** @param {number} pixel across the canvas */
  stepAt(pixel) {
    return this.#scale().value(pixel);
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} width @param {number} height */
  paint(pen, width, height) {
    const [{ frame }, [upper, lower], size] = [this.model.now, this.#plots, magnification()];
    if (!frame || !upper) return;
    [this.#across, this.floor] = [[LEFT * size, width - RIGHT * size], height - AXIS * size];
    const [x, split] = [this.#scale(), lower ? UPPER_SHARE * (this.floor - HEADING * size) : this.floor];
    drawStepAxis(pen, x, this.floor, this.model.now);
    drawPlot(pen, upper, x, [0, split], frame);
    if (!lower) return;
    drawKeys(pen, lower, [0, split + 0.6 * HEADING * size]);
    drawPlot(pen, lower, x, [split + HEADING * size, this.floor], frame);
  }

  #scale() {
    return new Scale(this.shown.steps, [this.#across[0], this.#across[1]], 0);
  }

  #update() {
    const { setup, frame, curves, ghost } = this.model.now;
    if (!setup || !frame) return;
    const chart = setup.charts[this.tabs.offer(setup.charts.map(({ name }) => name))];
    const drawn = chart.series.filter((index) => this.#more || !chart.extra.includes(index));
    const shown = drawn.map((index) => ({
      series: setup.series[index],
      curve: within(samplesOf(this.model.now, index), this.shown.steps, 1),
      level: frame.levels[index],
    }));
    const upper = shown.filter(({ series }) => series.own_scale === shown[0].series.own_scale);
    const lower = shown.filter((each) => !upper.includes(each));
    const old = ghostWithin(ghost?.[drawn[0]], this.shown.steps);
    this.#plots = [{ shown: upper, ghost: old, overlapping: Boolean(setup.ticks) }];
    if (lower.length) this.#plots.push({ shown: lower, ghost: null, overlapping: false });

    setText(byId("chart-title"), t(chart.question));
    this.#showLegend(legend(chart, this.#plots[0]));
    this.#showButtons(chart);
    this.surface.paint();
    describe(this.surface.canvas, () =>
      drawn.map((index) => curveInWords(setup.series[index].label, curves?.[index]?.values ?? [])).join(" "),
    );
  }

  /** @param {Key[]} keys */
  #showLegend(keys) {
    refill(byId("legend"), keys, () =>
      keys.map(({ text, role, value }) =>
        make("li", { className: `role-${role}` }, text, make("span", {}, value)),
      ),
    );
  }

  /** A button that cannot act is not disabled outright, or it would drop the focus. @param {Chart} chart */
  #showButtons(chart) {
    Object.assign(byId("chart-more"), { hidden: !chart.extra.length, ariaPressed: String(this.#more) });
    byId("chart-in").ariaDisabled = String(!this.shown.canZoomIn);
    byId("chart-out").ariaDisabled = byId("chart-all").ariaDisabled = String(!this.shown.zoomed);
    this.surface.canvas.dataset.steps = this.shown.steps.join(" ");
  }
}

/** A stretch in the leading curve's own colour needs no second name. @param {Chart} chart @param {Plot} plot @returns {Key[]} */
function legend(chart, { shown, ghost }) {
  const [lead, ...others] = shown.map(keyOf);
  const stretches = Object.entries(shown[0].series.role === null ? chart.legend : {})
    .map(([role, text]) => ({ text: t(text), role: roleName(Number(role)), value: "" }))
    .filter(({ role }) => role !== lead.role);
  const previous = ghost ? [{ text: `┅ ${t("previous-run")}`, role: "baseline", value: "" }] : [];
  return [lead, ...stretches, ...others, ...previous];
}
