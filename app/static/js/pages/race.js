import { byId, find } from "../base/dom.js";
import { setUpLane, setUpStandings } from "../comparing/lanes.js";
import { setUpComparison } from "../comparing/lineup.js";
import { followHandovers } from "../live/memory.js";
import { setUpFullScreen } from "../presenting/full-screen.js";
import { setUpReplayButton } from "../share/replay.js";
import { ChartView } from "../chart/view.js";
import { setUpSeed } from "../views/parameters.js";
import { setUpStepCount, setUpTransport } from "../views/transport.js";

const { model, send, cards } = setUpComparison("race", 2);
cards.forEach((card, index) => setUpLane(model, send, card, index));
setUpTransport(model, send);
setUpStepCount(model);
setUpSeed(model, send);
followHandovers(model);
new ChartView(model, send);
setUpStandings(model);
setUpFullScreen(model);

if (document.getElementById("sharing")) {
  setUpReplayButton(model, "race");
  byId("share").onclick = () => {
    send({ type: "pause" });
    find("#sharing", HTMLDialogElement).showModal();
  };
}
