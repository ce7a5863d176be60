// Runs before the page is drawn, so that it does not flash in the other theme.
const systemTheme = matchMedia("(prefers-color-scheme: dark)");
const applyTheme = () => {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? (systemTheme.matches ? "dark" : "light");
};
applyTheme();
systemTheme.addEventListener("change", applyTheme);
addEventListener("click", (event) => {
  if (!event.target.closest("#theme")) return;
  localStorage.setItem("theme", document.documentElement.dataset.theme === "dark" ? "light" : "dark");
  applyTheme();
});
