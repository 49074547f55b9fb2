import open from "open";

/** The address has been printed, so a machine with no browser loses nothing. */
export function openBrowser(url: string): void {
  open(url).then(
    (child) => child.on("error", () => undefined),
    () => undefined,
  );
}
