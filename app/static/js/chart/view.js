/** @import { Chart, Curve, Frame, Send, Setup } from "../types.js" */
/** @import { Model } from "../live/model.js" */
import { Scale, captionStyle, drawSecondAxis, drawValueAxis } from "../base/axes.js";
import { byId, clamp, find, make, refill, setText } from "../base/dom.js";
import { Surface, dot, segment, stroke } from "../base/surface.js";
import { colour, magnification, roleColour, roleName } from "../base/theme.js";
import { formatNumber, t } from "../base/words.js";
import { drawCurve, valueRange, wholeRange } from "./curves.js";
import { curveInWords, describe } from "../views/description.js";
import { Tabs } from "../views/tabs.js";

/** The run's curves, which are also its timeline: dragging along them rewinds. */
export class ChartView {
  #x = new Scale([0, 1], [0, 1]);
  /** @type {Chart | null} */
  #chart = null;

  /** @param {Model} model @param {Send | null} send null only watches */
  constructor(model, send) {
    this.model = model;
    const canvas = find("#chart", HTMLCanvasElement);
    this.surface = new Surface(canvas, (pen, width, height) => this.paint(pen, width, height));
    this.tabs = new Tabs(byId("chart-tabs"), () => this.#update(), "chart");
    model.watch(["frame", "curves", "ghost", "setup"], () => this.#update());
    if (send) this.#listen(canvas, send);
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} width @param {number} height */
  paint(pen, width, height) {
    const { setup, frame, curves: recorded, ghost } = this.model.now;
    const chart = this.#chart;
    if (!setup || !frame || !recorded || !chart) return;
    const curves = recorded.map((curve, series) =>
      chart.series.includes(series) ? withPresent(curve, frame, series, setup) : curve,
    );
    const [lead, size] = [chart.series[0], magnification()];
    const old = ghost?.[lead];
    const last = Math.max(1, frame.frontier, old?.steps.at(-1) ?? 0);
    const [first, second] = byAxis(chart, setup);
    const x = (this.#x = new Scale([0, last], [50 * size, width - (second.length ? 50 * size : 10)]));
    const marked = chart.series.some((series) => setup.series[series].style === "marks");
    const rangeOf = setup.series[lead].steep_start ? valueRange : wholeRange;
    /** @param {Curve[]} spanned */
    const scaleOf = (spanned) =>
      new Scale(rangeOf(spanned), [height - (marked || setup.ticks ? 24 : 8) * size, 8 * size]);
    const shared = scaleOf([...first.map((series) => curves[series]), ...(old ? [old] : [])]);
    const own = scaleOf(second.map((series) => curves[series]));
    if (curves[lead].steps.length || old) drawValueAxis(pen, x, shared);
    const drawn = second.find((series) => curves[series].steps.length);
    if (drawn !== undefined) drawSecondAxis(pen, x, own, roleColour(setup.series[drawn].role ?? 0));

    captionStyle(pen, "center");
    for (const [step, label] of setup.ticks ?? []) {
      if (step <= last) pen.fillText(label, Math.min(x.pixel(step), width - 14 * size), height - 8 * size);
    }
    if (setup.ticks) pen.fillText(t("work"), x.from, height - 8 * size);

    const place = { x, y: shared, floor: height - 6 * size, end: frame.frontier, leading: false };
    if (old) drawCurve(pen, old, setup.series[lead], { ...place, end: last, ghost: true });
    const cursor = x.pixel(frame.step);
    // Under the curves, or it would hide a lift at the present step.
    stroke(pen, { colour: colour("ink"), width: 2 }, () => segment(pen, [cursor, 0], [cursor, height]));
    const onTop = (/** @type {number} */ series) => Number(setup.series[series].style === "dots");
    for (const index of chart.series.toReversed().sort((a, b) => onTop(a) - onTop(b))) {
      const [series, level] = [setup.series[index], frame.levels[index]];
      const y = second.includes(index) ? own : shared;
      drawCurve(pen, curves[index], series, {
        ...place,
        y,
        leading: index === lead,
        under: setup.ticks ? index : 0,
      });
      if (!["line", "stairs"].includes(series.style) || level === undefined) continue;
      dot(pen, [cursor, y.pixel(level)], (index === lead ? 5.5 : 3.5) * size, roleColour(series.role ?? 0));
    }
    Object.assign(pen, { fillStyle: colour("panel"), globalAlpha: 0.6 });
    if (frame.step < frame.frontier) pen.fillRect(cursor + 6 * size, 0, x.to - cursor, height);
  }

  #update() {
    const { setup, frame } = this.model.now;
    if (!setup || !frame) return;
    const chart = (this.#chart = setup.charts[this.tabs.offer(setup.charts.map(({ name }) => name))]);
    setText(byId("chart-title"), t(chart.question));
    const entries = legend(chart, setup, frame);
    refill(byId("legend"), entries, () =>
      entries.map(({ text, role, value }) =>
        make("li", { className: `role-${roleName(role)}` }, text, make("span", {}, value)),
      ),
    );
    this.surface.paint();
    describe(this.surface.canvas, () =>
      chart.series
        .map((series) =>
          curveInWords(setup.series[series].label, this.model.now.curves?.[series]?.values ?? []),
        )
        .join(" "),
    );
  }

  /** @param {HTMLCanvasElement} canvas @param {Send} send */
  #listen(canvas, send) {
    /** @param {number} step */
    const seek = (step) =>
      send({ type: "seek", step: clamp(Math.round(step), 0, this.model.now.frame?.frontier ?? 0) });
    canvas.onpointerdown = canvas.onpointermove = (event) => {
      if (event.type === "pointerdown" && !event.button) canvas.setPointerCapture(event.pointerId);
      if (canvas.hasPointerCapture(event.pointerId)) seek(this.#x.value(this.surface.locate(event)[0]));
    };
    canvas.onkeydown = (event) => {
      const { step, frontier } = this.model.now.frame ?? { step: 0, frontier: 0 };
      const stride = Math.ceil(frontier / 40);
      const target = { ArrowLeft: step - stride, ArrowRight: step + stride, Home: 0, End: frontier }[
        event.key
      ];
      if (target === undefined) return;
      event.preventDefault();
      seek(target);
    };
  }
}

/** The series of the left axis, which is the leading one's, and of the right. @param {Chart} chart @param {Setup} setup */
function byAxis(chart, { series }) {
  const scaled = chart.series.filter((each) => series[each].style !== "marks");
  const first = scaled.filter((each) => series[each].own_scale === series[chart.series[0]].own_scale);
  return [first, scaled.filter((each) => !first.includes(each))];
}

/** A line continued to the present step, which may lie between two samples. @param {Curve} curve @param {Frame} frame @param {number} series @param {Setup} setup @returns {Curve} */
function withPresent(curve, { step, levels }, series, setup) {
  const behind =
    setup.series[series].style === "line" && series in levels && step > (curve.steps.at(-1) ?? -1);
  if (!behind) return curve;
  return {
    steps: [...curve.steps, step],
    values: [...curve.values, levels[series]],
    roles: [...curve.roles, 0],
  };
}

/** @param {Chart} chart @param {Setup} setup @param {Frame} frame */
function legend(chart, setup, { levels }) {
  return chart.series.flatMap((index) => {
    const { label, role, style } = setup.series[index];
    const mark = style === "dots" || style === "marks" ? "● " : "";
    const value = index in levels && !mark ? formatNumber(levels[index]).replace("-", "−") : "";
    const own = { text: mark + t(label), role: role ?? 0, value };
    const stretches = role === null && index === chart.series[0] ? Object.entries(chart.legend) : [];
    const others = stretches.map(([tint, text]) => ({ text: t(text), role: Number(tint), value: "" }));
    return [own, ...others.filter(({ text }) => text !== own.text)];
  });
}
