/** @import { Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
/** @import { Canvases } from "./figure.js" */
import { address, boot } from "../base/boot.js";
import { byId, find, setText } from "../base/dom.js";
import { language, plain, readAnswer, t } from "../base/words.js";
import { Tabs } from "../views/tabs.js";
import { asCanvas, asPng, asSvg, figureOf } from "./figure.js";
import { copyFrom, download } from "./files.js";
import { setUpReplayButton } from "./replay.js";
import { viewSuffix } from "./view.js";

const FRAMES = 80;

/** The Share dialog: a link, files, code and figures. @param {Model} model @param {Send} send @param {Canvases} canvases */
export function setUpShare(model, send, canvases) {
  if (boot.followed || boot.recorded) return;
  const dialog = find("#sharing", HTMLDialogElement);
  const [link, snippet] = [find("#link", HTMLInputElement), find("#snippet", HTMLTextAreaElement)];
  const choice = find("#figure", HTMLSelectElement);
  const recorded = find("#share-recorded", HTMLInputElement);
  let linkIsDue = false;
  /** @param {string} text */
  const say = (text) => setText(byId("sharing-status"), text);
  const figure = () => figureOf(choice.value, canvases, model);

  byId("share").onclick = () => {
    send({ type: "pause" });
    byId("offer").hidden = !model.now.offer;
    recorded.checked = Boolean(model.now.offer?.untouched);
    refresh();
    for (const option of choice.options)
      option.disabled = option.value in canvases && !canvases[option.value]();
    if (choice.selectedOptions[0].disabled) choice.selectedIndex = 0;
    dialog.showModal();
  };
  setUpReplayButton(model, "run");
  recorded.onchange = refresh;
  byId("copy-link").onclick = () => copy(link);
  for (const button of dialog.querySelectorAll("[data-export]")) {
    const what = button.getAttribute("data-export");
    button.addEventListener("click", () => request(what));
  }

  /** @param {string | null} what */
  function request(what) {
    say(t("awaiting-server"));
    send({ type: "export", what, language, recorded: recorded.checked });
  }

  /** A run that is replaying has no link until it is back at its step. */
  function requestLink() {
    linkIsDue = Boolean(model.now.controls?.seeking) && !recorded.checked;
    if (linkIsDue) say(t("replaying"));
    else request("link");
  }
  model.watch(["controls"], () => linkIsDue && requestLink());

  /** The unit, speed and tabs, where they are not the first. */
  function view() {
    const { controls, setup } = model.now;
    const unit = controls?.unit === setup?.units[0].counter ? undefined : controls?.unit;
    return viewSuffix({ unit, speed: controls?.speed || undefined, ...Tabs.showing });
  }

  /** @param {HTMLInputElement | HTMLTextAreaElement} field */
  function copy(field) {
    if (field.value) say(t(copyFrom(field) ? "copied" : "copy-by-hand"));
    else say(t("no-link-yet"));
  }

  function refresh() {
    requestLink();
    [link.value, snippet.hidden] = ["", true];
    for (const button of dialog.querySelectorAll("[data-export^=tour]")) {
      button.toggleAttribute("disabled", !recorded.checked && !model.now.best?.tour);
    }
    for (const button of dialog.querySelectorAll("[data-export^=hand]")) {
      button.toggleAttribute("hidden", typeof model.now.hand?.length !== "number");
    }
  }

  model.watch(["export"], () => {
    const { what, file, text } = model.now.export ?? {};
    say("");
    if (what === "link") {
      link.value = text ? address(text).href + view() : "";
      byId("link-row").hidden = byId("embed").hidden = byId("embed-controls").hidden = !text;
      setText(byId("link-help"), t(text ? "link-help" : "link-too-long"));
    } else if (file) download(file, text ?? "");
    else offer(text ?? "");
  });

  byId("embed").onclick = () => {
    if (!link.value) return say(t("no-link-yet"));
    const hidden = [...byId("embed-controls").querySelectorAll("input")].filter((box) => !box.checked);
    const src = link.value.replace("#", `?embed&amp;hide=${hidden.map((box) => box.value)}#`);
    offer(`<iframe src="${src}" width="1100" height="640" title="Tourscape"></iframe>`);
  };

  byId("embed-controls").onchange = () => {
    snippet.hidden = true; // the code that was copied no longer matches
    say("");
  };

  /** @param {string} code */
  function offer(code) {
    [snippet.value, snippet.hidden] = [code, false];
    copy(snippet);
  }

  byId("as-png").onclick = async () => download("tourscape.png", await asPng(figure()));
  byId("as-svg").onclick = () => download("tourscape.svg", asSvg(figure()));
  byId("as-gif").onclick = async () => {
    byId("as-gif").toggleAttribute("disabled", true);
    await recordAnimation().catch(() => say(t("server-unreachable")));
    byId("as-gif").toggleAttribute("disabled", false);
  };

  /** Replay from the start to the present step, painting each frame. Closing the dialog cancels. */
  async function recordAnimation() {
    const end = model.now.frame?.step ?? 0;
    if (!end) return say(t("nothing-to-film"));
    const [count, frames] = [Math.min(FRAMES, end + 1), /** @type {string[]} */ ([])];
    for (let frame = 0; frame < count; frame++) {
      const step = Math.round((frame * end) / (count - 1));
      say(t("filming", { frame: frame + 1, count }));
      send({ type: "seek", step });
      await model.until(() => model.now.frame?.step === step || !dialog.open);
      if (!dialog.open) return send({ type: "seek", step: end });
      frames.push(asCanvas(figure(), 1).toDataURL().split(",")[1]);
    }
    const response = await fetch(address("api/animation"), {
      method: "POST",
      body: JSON.stringify({ frames }),
    });
    say(response.ok ? "" : plain((await readAnswer(response)).error));
    if (response.ok) download("tourscape.gif", await response.blob());
  }
}
