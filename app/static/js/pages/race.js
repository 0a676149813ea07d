import { setUpLane, setUpStandings } from "../comparing/lanes.js";
import { setUpComparison } from "../comparing/lineup.js";
import { setUpFullScreen } from "../presenting/full-screen.js";
import { ChartView } from "../chart/view.js";
import { setUpStepCount, setUpTransport } from "../views/transport.js";

const { model, send, cards } = setUpComparison("race", 2);
cards.forEach((card, index) => setUpLane(model, card, index));
setUpTransport(model, send);
setUpStepCount(model);
new ChartView(model, send);
setUpStandings(model);
setUpFullScreen(model);
