/** @import { Command } from "../types.js" */
import { boot } from "../base/boot.js";
import { arrivingRun } from "../live/memory.js";
import { joinRoom } from "../live/room.js";
import { setUpFullScreen } from "../presenting/full-screen.js";
import { ChartView } from "../chart/view.js";
import { setUpExplanation } from "../views/explanation.js";
import { setUpMechanism } from "../views/mechanism.js";
import { setUpParameters } from "../views/parameters.js";
import { setUpFacts } from "../views/score.js";
import { setUpAlgorithmMenu } from "../views/algorithm-menu.js";
import { setUpStepCount, setUpTransport } from "../views/transport.js";
import { warnOfDifferentReplay } from "../views/optimum.js";

/** All of a one-run page but its problem's panel. @param {string} page @param {Command} example what a new tab shows */
export function setUpWorkbench(page, example) {
  const { model, send } = joinRoom(page, (empty, memory) => {
    const arriving = boot.embedded !== null && memory.restoring ? null : arrivingRun();
    return arriving ? [arriving] : empty ? (memory.restoring ?? [example]) : [];
  });
  setUpAlgorithmMenu(model, send);
  setUpTransport(model, send);
  setUpStepCount(model);
  const mechanism = setUpMechanism(model, boot.followed ? null : send);
  setUpExplanation(model);
  setUpParameters(model, send);
  const chart = new ChartView(model, boot.followed ? null : send);
  setUpFacts(model);
  warnOfDifferentReplay(model);
  setUpFullScreen(model);
  return { model, send, mechanism, chart };
}
