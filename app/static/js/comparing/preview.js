import { find } from "../base/dom.js";
import { Model } from "../live/model.js";
import { MapView } from "../map/view.js";
import { ProblemPicture } from "../networks/pictures/picture.js";
import { hasCities } from "./lineup.js";

/** The problem that an experiment would repeat. @param {Model} model */
export function setUpPreview(model) {
  const [map, problem] = ["#map", "#problem"].map((canvas) => find(canvas, HTMLCanvasElement));
  const [cities, picture] = [new Model(), new ProblemPicture(problem)];
  new MapView(map, cities);
  model.watch(["map"], () => {
    const tours = hasCities(model);
    map.parentElement?.toggleAttribute("hidden", !tours);
    problem.parentElement?.toggleAttribute("hidden", tours);
    if (tours) cities.set("map", model.now.map);
    else if (model.now.map) picture.show(model.now.map, []);
  });
}
