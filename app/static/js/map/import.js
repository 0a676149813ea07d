/** @import { Send } from "../types.js" */
import { address, boot } from "../base/boot.js";
import { byId, find } from "../base/dom.js";
import { notify } from "../base/notice.js";
import { plain, t } from "../base/words.js";

/** Cities from a file. A file that cannot be read leaves the present cities alone. @param {Send} send */
export function setUpImport(send) {
  const picker = find("#file", HTMLInputElement);
  byId("import").onclick = () => picker.click();
  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    if (file) await read(file).catch(() => notify(t("server-unreachable"), true));
    picker.value = "";
  };

  /** @param {File} file */
  async function read(file) {
    if (file.size > boot.limits.file)
      return notify(t("file-too-large", { limit: boot.limits.file / 2 ** 20 }), true);
    const answer = await (await fetch(address("api/read"), { method: "POST", body: file })).json();
    if (answer.error) return notify(plain(answer.error), true);
    send({ type: "problem", problem: answer.problem });
    notify([t("imported", { count: answer.count }), ...answer.notes.map(plain)].join(" "));
  }
}
