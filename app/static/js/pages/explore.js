import { setUpChrome } from "../base/chrome.js";
import { Connection } from "../live/connection.js";
import { Memory } from "../live/memory.js";
import { Model } from "../live/model.js";
import { setUpMapPanel } from "../map/panel.js";
import { ChartView } from "../views/chart.js";
import { setUpExplanation } from "../views/explanation.js";
import { setUpMechanism } from "../views/mechanism.js";
import { setUpParameters } from "../views/parameters.js";
import { setUpScore } from "../views/score.js";
import { setUpAlgorithmMenu, setUpStepCount, setUpTransport } from "../views/transport.js";

const model = new Model();
const memory = new Memory(model);
const { send } = new Connection(model, memory.ticket, (empty) =>
  empty ? (memory.snapshot ?? { type: "open" }) : null,
);

setUpChrome();
setUpAlgorithmMenu(model, send);
setUpTransport(model, send);
setUpStepCount(model);
setUpMapPanel(model, send);
setUpMechanism(model, send);
setUpExplanation(model);
setUpParameters(model, send);
new ChartView(model, send);
setUpScore(model);
