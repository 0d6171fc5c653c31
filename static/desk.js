// The review desk's shortcuts. Each only presses a button that is on the page.

const desk = document.querySelector(".desk");
const items = [...desk.querySelectorAll("li.panel")];
const tickOf = (item) => item.querySelector("[name=pk]");
const all = desk.querySelector("[data-all]");
let current = 0;

function moveTo(place, focus = true) {
  items[current]?.classList.remove("current");
  current = Math.max(0, Math.min(place, items.length - 1));
  items[current]?.classList.add("current");
  if (!focus) return;
  items[current]?.focus({ preventScroll: true });
  items[current]?.scrollIntoView({ block: "nearest" });
}

// The toolbar may cover the top of the window, and a sliver of an item does not count.
function isOnScreen(item) {
  const { top, bottom, height } = item.getBoundingClientRect();
  const covered = Math.max(0, desk.querySelector(".toolbar").getBoundingClientRect().bottom);
  const visible = Math.min(bottom, innerHeight) - Math.max(top, covered);
  return visible >= Math.min(height, innerHeight) / 2;
}

// If the current item was scrolled away, a key only moves the outline to one that can be seen.
function withCurrent(act) {
  if (!items.length) return;
  if (isOnScreen(items[current])) act(items[current]);
  else if (items.some(isOnScreen)) moveTo(items.findIndex(isOnScreen));
  else moveTo(current);
}

function press(key) {
  const bulkButton = [...desk.querySelectorAll("[data-bulk]")].find(
    (button) => button.dataset.bulk === key,
  );
  if (!bulkButton) return;
  const ticked = items.filter((item) => tickOf(item).checked);
  if (!ticked.length) withCurrent((item) => item.querySelector(`[data-key="${key}"]`).click());
  else if (ticked.some(isOnScreen)) bulkButton.click();
  else moveTo(items.indexOf(ticked[0]));
}

const SHORTCUTS = {
  j: () => moveTo(current + 1),
  k: () => moveTo(current - 1),
  x: () => withCurrent((item) => tickOf(item).click()),
  a: () => all?.click(),
  u: () => desk.querySelector("[data-undo]")?.click(),
};

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.repeat && !["j", "k"].includes(event.key)) return;
  if (SHORTCUTS[event.key]) SHORTCUTS[event.key]();
  else press(event.key);
});
all?.addEventListener("change", () =>
  items.forEach((item) => {
    tickOf(item).checked = all.checked;
  }),
);
items.forEach((item, place) => item.addEventListener("focusin", () => moveTo(place, false)));

// What was typed or chosen for an item is kept in this tab, as each decision loads the page again.
for (const input of desk.querySelectorAll("[data-draft] input")) {
  const isCheckbox = input.type === "checkbox";
  const property = isCheckbox ? "checked" : "value";
  const name = isCheckbox ? `draft ${input.name} ${input.value}` : `draft ${input.name}`;
  input[property] = JSON.parse(sessionStorage.getItem(name)) ?? input[property];
  input.addEventListener("input", () =>
    sessionStorage.setItem(name, JSON.stringify(input[property])),
  );
}

// After a decision the page comes back at the same place, where the next item now is.
desk.addEventListener("submit", () => sessionStorage.setItem(location.pathname, current));
const resumed = sessionStorage.getItem(location.pathname);
sessionStorage.removeItem(location.pathname);
moveTo(Number(resumed), resumed !== null);
