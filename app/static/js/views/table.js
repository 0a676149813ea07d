/** @import { Send, TableLayer } from "../types.js" */
import { refill } from "../base/dom.js";
import { offers } from "../base/offered.js";
import { makeTable } from "../base/table.js";
import { roleName } from "../base/theme.js";
import { coloured, t } from "../base/words.js";

/** A solver's table. @param {HTMLElement} element @param {TableLayer} layer @param {Send | null} send null only watches */
export function showTable(element, layer, send) {
  const changed = refill(element, layer, () => {
    const rows = layer.rows.map(({ cells, role, values, example }) => {
      const action = { type: "act", action: { name: layer.click, values } };
      const command = example ? { type: "example", name: example } : layer.click && values && action;
      const click =
        send && command && offers(example ? "cities" : "neurons") ? () => send(command) : undefined;
      return { cells: cells.map(coloured), className: role === null ? "" : `role-${roleName(role)}`, click };
    });
    return [
      makeTable(
        layer.columns.map((column) => t(column)),
        rows,
      ),
    ];
  });
  const leader = changed && layer.click && element.querySelector("tr.role-valid, tr.role-focus");
  if (leader instanceof HTMLElement) element.scrollTop = leader.offsetTop - element.clientHeight / 2;
}
