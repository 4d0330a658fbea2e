/** Every page works without this, except that the sign-in link needs it. */
export const CONSOLE_SCRIPT = `
const signIn = document.getElementById("sign-in");
function followLink() {
  if (!signIn || !/^#\\d+\\./.test(location.hash)) return;
  signIn.elements.link.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  signIn.submit();
}
followLink();
addEventListener("hashchange", followLink);

addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, textarea, select")) return;
  event.preventDefault();
  document.getElementById("search")?.select();
});

// A count is of the filters as they were. Once they are edited it must be taken again.
addEventListener("input", ({ target }) => document.getElementById(target.form?.dataset.outdates)?.remove());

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

/** Bull Board's router takes the text of `<base href>` for an absolute path, which only the browser can work out. */
export const BULL_BOARD_SCRIPT = `document.querySelector("base").href = new URL(document.baseURI).pathname;`;
