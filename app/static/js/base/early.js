// Runs before the first paint, so that a dark page does not flash white.
{
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const query = new URLSearchParams(location.search);
  const resolve = () => {
    const dark = root.dataset.theme === "dark" || (root.dataset.theme === "auto" && system.matches);
    root.dataset.scheme = dark ? "dark" : "light";
  };
  const chosen = () => {
    try {
      return localStorage.getItem("theme") ?? "auto";
    } catch {
      return "light"; // a sandboxed frame is refused storage
    }
  };
  const foreign = query.has("embed") && query.get("embed") !== "lesson";
  root.dataset.theme = query.get("theme") ?? (foreign ? "light" : chosen());
  resolve();
  system.addEventListener("change", resolve);
  addEventListener(
    "storage",
    ({ key, newValue }) => key === "theme" && (root.dataset.theme = newValue ?? "auto"),
  );
  new MutationObserver(resolve).observe(root, { attributeFilter: ["data-theme"] });
}
