/** @import { Model } from "../live/model.js" */
import { byId, make, refill } from "../base/dom.js";
import { offers } from "../base/offered.js";
import { roleName } from "../base/theme.js";
import { coloured, t } from "../base/words.js";

/** The phases, the sentence, and the formula with its numbers. @param {Model} model */
export function setUpExplanation(model) {
  model.watch(["frame", "setup", "controls"], () => {
    const { frame, setup, controls } = model.now;
    if (!frame || !setup) return;
    const changed = refill(byId("phases"), [setup.phases, frame.phase], () =>
      setup.phases.map(([name, role], index) => {
        const ariaCurrent = index === frame.phase ? "step" : null;
        return make(
          "li",
          { className: `role-${roleName(role)}`, ariaCurrent },
          make("span", {}, `${index + 1} `, make("span", { className: "name" }, t(name))),
        );
      }),
    );
    if (changed)
      byId("phases").style.setProperty("--letters", String(width(byId("phases").textContent ?? "")));
    // A screen reader cannot keep up with a playing run.
    byId("sentence").ariaLive = controls?.playing ? "off" : "polite";
    const resting = frame.status !== "running" && !frame.ended;
    const advice = frame.advice.filter(({ needs }) => offers(needs));
    refill(byId("sentence"), [frame.sentence, advice], () => [
      ...coloured(frame.sentence),
      ...advice.map(({ text }) =>
        make("span", { className: "advice" }, " ", ...coloured({ key: text, args: {} })),
      ),
    ]);
    const playOn = offers("play") && !advice.some(({ needs }) => needs === "play");
    refill(byId("detail"), [frame.detail, resting, playOn], () => [
      ...(resting ? [make("p", {}, make("b", {}, t("resting"), playOn ? ` ${t("play-on")}` : ""))] : []),
      ...frame.detail.map((line) => make("p", {}, ...coloured(line))),
    ]);
  });
}

/** In Latin letters, of which a Chinese character takes two. @param {string} text */
const width = (text) => text.replace(/[^ -~]/g, "xx").length;
