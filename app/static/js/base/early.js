// Runs before the first paint, so that a dark page does not flash white.
{
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const resolve = () => {
    const dark = root.dataset.theme === "dark" || (root.dataset.theme === "auto" && system.matches);
    root.dataset.scheme = dark ? "dark" : "light";
  };
  root.dataset.theme =
    new URLSearchParams(location.search).get("theme") ?? localStorage.getItem("theme") ?? "auto";
  resolve();
  system.addEventListener("change", resolve);
  new MutationObserver(resolve).observe(root, { attributeFilter: ["data-theme"] });
}
