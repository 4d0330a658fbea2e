/**
 * Every page works without this. idiomorph could replace `patch`, but its script is a file in node_modules, which a
 * bundled app does not have. By default it also closes open details, clears typed text and reuses a changed button.
 */
export const CONSOLE_SCRIPT = `
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, textarea, select")) return;
  event.preventDefault();
  document.getElementById("search")?.select();
});

// Going Back must lead to the preview that was confirmed, and not to a new count with a new button.
addEventListener("submit", ({ submitter }) => {
  if (!submitter?.dataset.preview) return;
  const address = new URL(location.href);
  address.searchParams.set("preview", submitter.dataset.preview);
  history.replaceState(null, "", address);
});

// On a small screen, the answer to a long form is below the edge, and the button would seem to have done nothing.
if (!location.hash) document.querySelector("main [role=alert], #confirm")?.scrollIntoView({ block: "nearest" });

// A count is of the filters as they were. Once they are edited it must be taken again.
addEventListener("input", ({ target }) => document.getElementById(target.form?.dataset.outdates)?.remove());

// A browser that is still sending a file shows the server's refusal as a broken connection.
addEventListener("change", ({ target }) => {
  const limit = target.dataset.maxMegabytes;
  if (!limit) return;
  const isTooLarge = target.files[0]?.size > limit * 1e6;
  target.setCustomValidity(isTooLarge ? "This file is over " + limit + " MB. Split it, or use the command line." : "");
  target.reportValidity();
});

// Changes only what differs, so that focus, selection and scrolling stay where they are.
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeName !== fresh.nodeName || old.id !== fresh.id || !old.attributes) return old.replaceWith(fresh);
  // A button must not come to mean something else under the operator's finger.
  if (old.nodeName === "FORM") return old.replaceWith(fresh);
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (fresh.hasAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
    else if (name !== "open") old.removeAttribute(name);
  }
  const children = [...fresh.childNodes];
  const ids = new Set(children.map((child) => child.id));
  for (const child of [...old.children]) if (child.id && !ids.has(child.id)) child.remove();
  children.forEach((child, index) => {
    const here = old.childNodes[index];
    if (!here || (here.id && here.id !== child.id)) old.insertBefore(child, here ?? null);
    else patch(here, child);
  });
  while (old.childNodes.length > children.length) old.lastChild.remove();
}

const main = document.getElementById("main");
while (main.dataset.refresh) {
  await new Promise((resolve) => setTimeout(resolve, main.dataset.refresh * 1000));
  if (document.hidden) continue;
  let trouble = "";
  try {
    const response = await fetch(location.href, { signal: AbortSignal.timeout(30000) });
    if (response.status === 401) location.reload();
    if (response.ok) patch(main, new DOMParser().parseFromString(await response.text(), "text/html").getElementById("main"));
    else trouble = (await response.json()).detail;
  } catch {
    trouble = "Admin is not answering.";
  }
  document.getElementById("stale").textContent = trouble && "This page is out of date. " + trouble;
}
`;

/**
 * Bull Board's router takes the text of `<base href>` for an absolute path, which only the browser can work out. And
 * when its requests fail it keeps showing the old counts, so this watches them and adds a warning.
 */
export const BULL_BOARD_SCRIPT = `
document.querySelector("base").href = new URL(document.baseURI).pathname;

const warning = Object.assign(document.createElement("p"), { id: "stale", role: "alert" });
warning.style.cssText =
  "position:fixed;inset:auto 0 0;z-index:9999;margin:0;padding:14px 16px;background:#ab2a22;color:#fff;font:600 15px system-ui";

function reasonOf({ status, responseText }) {
  if (status === 401) return "You are signed out. Reload the page.";
  try {
    return JSON.parse(responseText).detail ?? "";
  } catch {
    return "Admin is not answering.";
  }
}

const { send } = XMLHttpRequest.prototype;
XMLHttpRequest.prototype.send = function (body) {
  this.addEventListener("loadend", () => {
    if (this.status === 200) return warning.remove();
    if (this.status !== 0 && this.status !== 401 && this.status < 500) return;
    warning.textContent = "This page is out of date. " + reasonOf(this);
    document.body.append(warning);
  });
  return send.call(this, body);
};
`;
