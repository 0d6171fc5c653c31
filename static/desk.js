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
  if (focus) items[current]?.focus();
}

function press(key) {
  const bulk = items.some((item) => tickOf(item).checked);
  const buttons = bulk ? desk.querySelectorAll("[data-bulk]") : items[current]?.querySelectorAll("[data-key]");
  [...(buttons ?? [])].find((button) => (button.dataset.bulk ?? button.dataset.key) === key)?.click();
}

const SHORTCUTS = {
  j: () => moveTo(current + 1),
  k: () => moveTo(current - 1),
  x: () => items[current] && tickOf(items[current]).click(),
  a: () => all?.click(),
  u: () => desk.querySelector("[data-undo]")?.click(),
};

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (SHORTCUTS[event.key]) SHORTCUTS[event.key]();
  else if (!event.repeat) press(event.key);
});
all?.addEventListener("change", () => items.forEach((item) => { tickOf(item).checked = all.checked; }));
items.forEach((item, place) => item.addEventListener("focusin", () => moveTo(place, false)));

// After a decision the page comes back at the same place, where the next item now is.
desk.addEventListener("submit", () => sessionStorage.setItem(location.pathname, current));
const resumed = sessionStorage.getItem(location.pathname);
sessionStorage.removeItem(location.pathname);
moveTo(Number(resumed), resumed !== null);
