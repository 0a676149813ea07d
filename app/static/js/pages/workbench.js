/** @import { Command } from "../types.js" */
import { setUpChrome } from "../base/chrome.js";
import { Connection } from "../live/connection.js";
import { Memory, arrivingRun } from "../live/memory.js";
import { Model } from "../live/model.js";
import { ChartView } from "../views/chart.js";
import { setUpExplanation } from "../views/explanation.js";
import { setUpMechanism } from "../views/mechanism.js";
import { setUpParameters } from "../views/parameters.js";
import { setUpFacts } from "../views/score.js";
import { setUpAlgorithmMenu, setUpStepCount, setUpTransport } from "../views/transport.js";
import { warnOfDifferentReplay } from "../views/yardstick.js";

/** All of a one-run page but its problem's panel. @param {string} shelf @param {Command} opening what a new tab shows */
export function setUpWorkbench(shelf, opening) {
  const model = new Model();
  const memory = new Memory(model, shelf);
  const { send } = new Connection(
    model,
    memory.ticket,
    (empty) => arrivingRun() ?? (empty ? (memory.snapshot ?? opening) : null),
  );
  addEventListener("hashchange", () => {
    const command = arrivingRun();
    if (command) send(command);
  });
  setUpChrome();
  setUpAlgorithmMenu(model, send);
  setUpTransport(model, send);
  setUpStepCount(model);
  const mechanism = setUpMechanism(model, send);
  setUpExplanation(model);
  setUpParameters(model, send);
  const chart = new ChartView(model, send);
  setUpFacts(model);
  warnOfDifferentReplay(model);
  return { model, send, mechanism, chart };
}
