// Tells a browser that is too old so. It may be unable to parse any module, so this is a plain ES5 script.
(function () {
  var newEnough =
    "DecompressionStream" in window && // Safari 16.4
    CSS.supports("color", "color-mix(in srgb, red, blue)") && // Chrome 111
    CSS.supports("selector(:has(p))"); // Firefox 121
  if (newEnough) return;
  document.body.className += " unsupported";
  /** @type {HTMLElement} */ (document.getElementById("old-browser")).removeAttribute("hidden");
})();
