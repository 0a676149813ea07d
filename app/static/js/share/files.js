import { make } from "../base/dom.js";

/** @param {string} name @param {Blob | string} content */
export function download(name, content) {
  const href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The clipboard API is missing over plain HTTP, where a class meets the page. @param {HTMLInputElement | HTMLTextAreaElement} field */
export function copyFrom(field) {
  field.select();
  return document.execCommand("copy");
}
