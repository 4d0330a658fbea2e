/**
 * Follows a sign-in link, whose pass is in the address's fragment. It runs on every page, because a browser that is
 * signed in already carries the fragment along to the overview, where it would stay in the address and the history.
 */
export const SIGN_IN_SCRIPT = `
const form = document.getElementById("sign-in");

function followLink() {
  const pass = /^#(\\d{13}\\..+)/.exec(location.hash)?.[1];
  if (!pass) return;
  history.replaceState(null, "", location.pathname + location.search);
  if (!form) return;
  form.elements.link.value = pass;
  form.submit();
  // A browser restores a form's values when the user goes back.
  form.elements.link.value = "";
}
followLink();
addEventListener("hashchange", followLink);

// The server never sees the fragment of a deep link.
form?.addEventListener("submit", () => {
  const { next } = form.elements;
  if (location.hash) next.value = next.value.split("#")[0] + location.hash;
});
`;
