// The system's theme, until the viewer picks the other.
const KEY = "foreman.theme.v1";

const root = document.documentElement;
const system = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

/** A saved page, or a private window, may have no storage. The choice then lasts as long as the page. */
function storing(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {}
}

export function restoreTheme(): void {
  storing((storage) => (root.dataset.theme = storage.getItem(KEY) ?? ""));
}

export function switchTheme(): void {
  const next = (root.dataset.theme || system()) === "dark" ? "light" : "dark";
  const choice = next === system() ? "" : next;
  root.dataset.theme = choice;
  storing((storage) => storage.setItem(KEY, choice));
}
