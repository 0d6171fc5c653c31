// For every page: a double click presses one button, and a failed htmx request says that it failed.

const RETRY_MILLISECONDS = 5000;
const CAUSES = {
  403: "This page is out of date, or not for this account. Reload it.",
  404: "It is no longer here. Reload the page.",
  429: "There were too many requests. Try again in a minute.",
};
const notices = new WeakMap();

// The server sees to it that one form acts once. But a quick answer can put another button under
// the second click, such as Undo, or the next item's.
document.addEventListener(
  "click",
  (event) => {
    const form = event.target.closest("button")?.form;
    if (event.detail > 1 && form?.method === "post") event.preventDefault();
  },
  { capture: true },
);

function causeOf(status) {
  if (!status) return "The site did not answer. Check your connection.";
  return CAUSES[status] ?? `The site answered with error ${status}.`;
}

function showNotice(element, place, text) {
  const notice = document.createElement("p");
  notice.className = "warning failure";
  notice.setAttribute("role", "alert");
  notice.textContent = text;
  notices.get(element)?.remove();
  notices.set(element, notice);
  element.insertAdjacentElement(place, notice);
}

function reportFailure({ detail: { elt: element, xhr, requestConfig } }) {
  if (element.hidden) return; // no one asked for it, so no one waits for it
  const cause = causeOf(xhr.status);
  if (element.matches("form")) {
    showNotice(element, "afterend", `That failed. ${cause}`);
    return;
  }
  // All else is a part that keeps itself up to date, and only an answer makes it ask again.
  showNotice(element, "afterbegin", `Updating this failed. ${cause}`);
  setTimeout(() => htmx.ajax("get", requestConfig.path, { source: element }), RETRY_MILLISECONDS);
}

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, reportFailure);
}
document.addEventListener("htmx:beforeOnLoad", ({ detail }) => notices.get(detail.elt)?.remove());
