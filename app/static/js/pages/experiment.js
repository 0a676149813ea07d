import { setUpFindings } from "../comparing/findings.js";
import { setUpComparison } from "../comparing/lineup.js";
import { setUpPlan } from "../comparing/plan.js";
import { setUpPreview } from "../comparing/preview.js";
import { keepResult, repeating } from "../comparing/repeating.js";
import { setUpTables } from "../comparing/tables.js";
import { followHandovers } from "../live/memory.js";

const { model, send } = setUpComparison("experiment", 1, repeating);
keepResult(model);
setUpPreview(model);
setUpPlan(model, send);
setUpFindings(model, send, setUpTables(model, send));
followHandovers(model);
