/** @import { Command, Message, Send } from "../types.js" */
import { boot } from "../base/boot.js";
import { setUpPage } from "../base/page.js";
import { notify } from "../base/notice.js";
import { kept, ticket } from "../base/storage.js";
import { plain, t } from "../base/words.js";
import { askingStep, keepPolls, restoringPolls } from "../polls/keeper.js";
import { setUpFollower } from "../presenting/follower.js";
import { fullScreenPanel } from "../presenting/full-screen.js";
import { onPresenting, showAudience } from "../presenting/panel.js";
import { setUpReplay } from "../replay/replay.js";
import { Connection } from "./connection.js";
import { Memory } from "./memory.js";
import { Model } from "./model.js";

/**
 * Connect a page: to this tab's own room, to the presenter's, or to its recording.
 * @param {string} page
 * @param {(empty: boolean, memory: Memory) => Command[]} opening what to say on joining one's own room
 * @returns {{model: Model, send: Send}}
 */
export function joinRoom(page, opening) {
  const model = new Model();
  setUpPage();
  model.watch(["outdated"], () => showOutdated(model.now.outdated));
  if (boot.recorded) return { model, send: setUpReplay(model) };
  if (boot.followed) return { model, send: setUpFollower(model, boot.followed, page) };

  const shelf = boot.embedded === null ? page : `${page}-embedded`;
  const memory = new Memory(model, shelf);
  const presenting = () => ({
    type: "present",
    on: Boolean(kept.getItem("presenting")),
    lesson: lesson(),
    full_screen: fullScreenPanel(),
  });
  let scripted = script();
  const { send } = new Connection(model, { ...ticket, shelf }, ({ empty }) => {
    const commands = [...(scripted ?? opening(empty, memory)), ...(empty ? memory.boards : [])];
    scripted = null;
    return [...commands, ...restoringPolls(), ...(presenting().on ? [askingStep(), presenting()] : [])];
  });
  if (boot.embedded === null) noticeOtherTabs(`${ticket.room} ${shelf}`);
  onPresenting(() => send(presenting()));
  onPresenting(() => presenting().on && send(askingStep()));
  keepPolls(model, send);
  addEventListener("hashchange", () => (script() ?? opening(false, memory)).forEach(send));
  model.watch(["audience"], () => showAudience(model.now.audience ?? 0));
  return { model, send };
}

/** A page with a run's explanation also keeps this in sight. @param {Message | null} [remark] */
function showOutdated(remark) {
  const [note, text] = [document.getElementById("outdated"), remark ? plain(remark) : ""];
  note?.toggleAttribute("hidden", !text);
  note?.querySelector("p")?.replaceChildren(text);
  if (text && !lesson()) notify(text, true); // a lesson says it in its own text
}

/** A duplicated tab has this one's key, and so its rooms. @param {string} name */
function noticeOtherTabs(name) {
  const channel = new BroadcastChannel(name);
  channel.onmessage = ({ data }) => {
    notify(t("other-tab"));
    if (data === "opened") channel.postMessage("open already");
  };
  channel.postMessage("opened");
}

/** The commands with which a lesson sets up its embedded page. @returns {Command[] | null} */
function script() {
  if (boot.embedded === null || !location.hash.startsWith("#open=")) return null;
  return JSON.parse(decodeURIComponent(location.hash.slice("#open=".length)));
}

/** The lesson step that this page is part of. */
function lesson() {
  const { name, step } = frameElement?.ownerDocument.getElementById("lesson")?.dataset ?? {};
  return name ? { name, step: Number(step) } : null;
}
