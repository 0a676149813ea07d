/** @import { Command } from "../types.js" */
import { setUpChrome } from "../base/chrome.js";
import { Connection } from "../live/connection.js";
import { Memory } from "../live/memory.js";
import { Model } from "../live/model.js";
import { ChartView } from "../views/chart.js";
import { setUpExplanation } from "../views/explanation.js";
import { setUpMechanism } from "../views/mechanism.js";
import { setUpParameters } from "../views/parameters.js";
import { setUpFacts } from "../views/score.js";
import { setUpAlgorithmMenu, setUpStepCount, setUpTransport } from "../views/transport.js";

/** All of a one-run page but its problem's panel. @param {Command} opening what a new tab shows */
export function setUpWorkbench(opening) {
  const model = new Model();
  const memory = new Memory(model);
  const { send } = new Connection(model, memory.ticket, (empty) =>
    empty ? (memory.snapshot ?? opening) : null,
  );
  setUpChrome();
  setUpAlgorithmMenu(model, send);
  setUpTransport(model, send);
  setUpStepCount(model);
  setUpMechanism(model, send);
  setUpExplanation(model);
  setUpParameters(model, send);
  new ChartView(model, send);
  setUpFacts(model);
  return { model, send };
}
