/** @import { MapView } from "../map/view.js" */
import { Scale } from "../base/axes.js";

/** The axes of a flat map. A globe has its graticule, and other maps are projections. @param {MapView} view @param {number[]} [box] */
export function coordinatesOf({ model, camera }, [left, top, width, height] = [0, 0, 1, 1]) {
  const { map } = model.now;
  if (!map?.count || map.scaled || map.dimensions !== 2 || map.graticule?.length) return null;
  const [x, y] = camera.project([0, 0]);
  return [
    new Scale([-x / camera.scale, (width - x) / camera.scale], [left, left + width]),
    new Scale([(y - height) / camera.scale, y / camera.scale], [top + height, top]),
  ];
}
