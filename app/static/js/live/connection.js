/** @import { Command } from "../types.js" */
/** @import { Model } from "./model.js" */
import { address, boot } from "../base/boot.js";
import { notify, refuse, showWaiting } from "../base/notice.js";
import { addWords, plain, t } from "../base/words.js";
import { onNextFrame } from "./next-frame.js";
import { Watchdog } from "./watchdog.js";
import { decode } from "./wire.js";

const RETRY_MILLISECONDS = { first: 200, longest: 2000 };
const MOST_UNSENT = 200;

/** @typedef {{empty: boolean, shelf: string | null}} Welcome the shelf is the one presented */

/** The socket to a room. Reconnecting is joining again. */
export class Connection {
  /** @type {WebSocket | null} */
  #joined = null;
  /** @type {string[]} */
  #unsent = [];
  #retry = RETRY_MILLISECONDS.first;
  #interrupted = false;
  #misplaced = false;
  /** The step that a lost room is to get back to. @type {{step: number, opened: boolean} | null} */
  #restoring = null;
  #watchdog = new Watchdog(
    () => this.#joined?.send('{"type":"ping"}'),
    () => this.#abandon(),
  );

  /**
   * @param {Model} model
   * @param {{room: string, key: string, shelf: string}} ticket
   * @param {(welcome: Welcome) => Command[] | null} opening what to say first, or null if this is the wrong page for the room
   */
  constructor(model, ticket, opening) {
    this.model = model;
    this.ticket = ticket;
    this.opening = opening;
    model.watch(["preparing", "controls", "run"], () => this.#joined && this.#showProgress());
    this.#connect();
  }

  /** What is said while the line is down is sent once it is back. @param {Command} command */
  send = (command) => {
    const text = JSON.stringify(command);
    if (text.length > boot.limits.message / 4 && new Blob([text]).size > boot.limits.message) {
      notify(t("too-large-for-page", { limit: boot.limits.message / 2 ** 20 }), true);
    } else if (this.#joined?.readyState === WebSocket.OPEN) this.#joined.send(text);
    else if (command.type !== "point" && this.#unsent.length < MOST_UNSENT) this.#unsent.push(text);
  };

  #connect() {
    const socket = new WebSocket(address(`rooms/${this.ticket.room}/socket`).href.replace(/^http/, "ws"));
    let [arrivals, refusal] = [Promise.resolve(), ""];
    socket.binaryType = "arraybuffer";
    socket.onopen = () =>
      socket.send(JSON.stringify({ type: "hello", key: this.ticket.key, shelf: this.ticket.shelf }));
    socket.onmessage = ({ data }) => {
      this.#watchdog.heard();
      arrivals = arrivals.then(async () => {
        for (const [topic, body] of await decode(data)) {
          if (topic === "words") addWords(body);
          else if (topic === "refused") refusal = plain(body);
          else this.#take(socket, topic, body);
        }
        // Views draw in this same animation frame, just before the credit goes back.
        onNextFrame(() => socket.readyState === WebSocket.OPEN && socket.send('{"type":"credit"}'));
      });
    };
    socket.onclose = () => arrivals.finally(() => this.#lost(refusal));
  }

  /** @param {WebSocket} socket @param {string} topic @param {any} body */
  #take(socket, topic, body) {
    if (this.#misplaced || topic === "pong") return;
    if (topic === "welcome") this.#welcomed(socket, body);
    else if (topic === "notice") this.#noticed(plain(body.message), body.error);
    else if (topic === "unopened") this.send({ type: "open" });
    else this.model.set(topic, body);
    if (topic === "run" && this.#restoring) this.#restoring.opened = true;
  }

  /** @param {string} text @param {boolean} error */
  #noticed(text, error) {
    if (!error) return notify(text);
    if (!this.#restoring?.opened) this.#restoring = null; // it did not open as it was
    refuse(text);
  }

  /** A run is restored only once its replay is back at the step where it stood. */
  #showProgress() {
    const { preparing, controls, frame } = this.model.now;
    if (this.#restoring?.opened && !controls?.seeking) {
      if ((frame?.step ?? 0) >= this.#restoring.step) notify(t("restored"));
      this.#restoring = null;
    }
    if (preparing) showWaiting(t("compiling"));
    else if (this.#restoring) showWaiting(t("restoring"));
    else showWaiting(controls?.seeking ? t("replaying") : "");
  }

  /** @param {WebSocket} socket @param {Welcome} welcome */
  #welcomed(socket, welcome) {
    this.#joined = socket;
    this.#retry = RETRY_MILLISECONDS.first;
    const first = this.opening(welcome);
    this.#misplaced = !first;
    first?.forEach(this.send);
    if (this.#interrupted && welcome.empty && first?.[0]?.type === "open")
      this.#restoring = { step: Number(first?.[0]?.step ?? 0), opened: false };
    showWaiting(this.#restoring ? t("restoring") : "");
    for (const text of this.#unsent.splice(0)) socket.send(text);
  }

  /** Without waiting for the socket to close, which needs an answer. */
  #abandon() {
    if (!this.#joined) return;
    Object.assign(this.#joined, { onmessage: null, onclose: null }).close();
    this.#lost("");
  }

  /** @param {string} refusal */
  #lost(refusal) {
    this.#joined = null;
    this.#interrupted = true;
    showWaiting(refusal || t("reconnecting"));
    setTimeout(() => this.#connect(), this.#retry);
    this.#retry = Math.min(RETRY_MILLISECONDS.longest, 1.5 * this.#retry);
  }
}
