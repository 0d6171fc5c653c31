// Lists a scene's colours beside the map.
import { element, figure } from "./elements.js";

export function showLegend(list, entries) {
  list.replaceChildren(
    ...entries.map(({ label, hue, people }) => {
      const entry = element(
        "li",
        { className: hue === null ? "grey" : "" },
        element("bdi", {}, label),
        element("span", { className: "muted" }, figure(people)),
      );
      entry.style.setProperty("--hue", hue ?? 0);
      return entry;
    }),
  );
}
