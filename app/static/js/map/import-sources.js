import { byId, find } from "../base/dom.js";

/**
 * The ways in: the Import panel with its file picker and its box, and dropping or pasting anywhere on the page.
 * @param {(file: File) => Promise<void>} begin
 */
export function setUpSources(begin) {
  const [panel, picker] = [find("#importing", HTMLFormElement), find("#file", HTMLInputElement)];
  /** @param {File | undefined} file */
  const takeFile = async (file) => file && begin(file);

  /** @param {string} text */
  function takeText(text) {
    if (text.includes("#run=")) {
      location.hash = text.slice(text.indexOf("#run=")).trim();
      panel.hidden = true;
    } else if (text.trim()) begin(new File([text], ""));
  }

  function close() {
    panel.hidden = true;
    byId("import").focus();
  }

  byId("import").onclick = () => {
    if (!panel.hidden) return close();
    [panel.hidden, byId("reading").hidden] = [false, true];
    byId("choose-file").focus();
    panel.scrollIntoView({ block: "nearest" });
  };
  byId("importing-close").onclick = close;
  panel.onkeydown = ({ key }) => key !== "Escape" || close();
  panel.onsubmit = (event) => {
    event.preventDefault();
    takeText(find("#pasted", HTMLTextAreaElement).value);
  };
  byId("choose-file").onclick = () => picker.click();
  picker.onchange = async () => {
    await takeFile(picker.files?.[0]);
    picker.value = "";
  };
  document.ondragover =
    document.ondragleave =
    document.ondrop =
      (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        document.body.classList.toggle("dropping", event.type === "dragover");
        if (event.type === "drop") takeFile(event.dataTransfer.files[0]);
      };
  document.onpaste = ({ target, clipboardData }) => {
    if (target instanceof Element && target.closest("input:not([type=range]), textarea")) return;
    const [text, file] = [clipboardData?.getData("text/plain") ?? "", clipboardData?.files[0]];
    // A copied file comes with its name as text, and a spreadsheet's cells with a picture of them.
    if (file && !/[\t\n]/.test(text)) begin(file);
    else takeText(text);
  };
}
