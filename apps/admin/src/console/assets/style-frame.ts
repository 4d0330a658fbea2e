/** Colours, type, controls and the frame around every page. */
export const FRAME = `
:root {
  --page: #f6f6f3; --panel: #fff; --sunk: #f1f1ed; --line: #e2e2dc; --edge: #8b8f8a;
  --ink: #1b2120; --muted: #5b6361; --accent: #0d6560; --on-accent: #fff;
  --good: #17663a; --good-wash: #e3f3e8; --warn: #7d5200; --warn-wash: #fcf0d4;
  --bad: #ab2a22; --bad-wash: #fce8e5; --busy: #22559c; --busy-wash: #e5eefb;
  --accepted: #3d948c; --duplicate: #b9bfbb; --rejected: #d6483c;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
  --gutter: max(16px, (100% - 1240px) / 2);
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #111514; --panel: #191e1d; --sunk: #222827; --line: #2d3433; --edge: #6b7573;
    --ink: #e5e9e7; --muted: #9ca7a4; --accent: #6fcfc5; --on-accent: #0b1a18;
    --good: #7fd6a0; --good-wash: #173123; --warn: #ecc36b; --warn-wash: #372c11;
    --bad: #ff9d93; --bad-wash: #3f1e1b; --busy: #97bff7; --busy-wash: #1a2a42;
    --accepted: #44a59c; --duplicate: #5c6664; --rejected: #ec6a5e;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 14px/1.45 system-ui, sans-serif; }
h1, h2, h3, p, dl, dd, pre, figure, ol, ul { margin: 0; }
h1 { font-size: 20px; font-weight: 650; letter-spacing: -0.01em; overflow-wrap: anywhere; }
h2, h3 { font-size: 14px; font-weight: 650; }
a { color: var(--accent); text-decoration: none; }
a:hover, p a { text-decoration: underline; text-underline-offset: 2px; }
code, pre, kbd, .mono { font-family: var(--mono); font-size: 12.5px; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
.muted { color: var(--muted); }

input, select, textarea, button, .button {
  font: inherit; color: inherit; background: var(--panel); min-height: 32px; min-width: 0;
  border: 1px solid var(--edge); border-radius: 6px; padding: 4px 10px;
}
::placeholder { color: var(--muted); }
input[type="checkbox"] { min-height: 0; width: 16px; height: 16px; margin: 0; accent-color: var(--accent); }
button, .button { display: inline-flex; align-items: center; justify-content: center; font-weight: 550; white-space: nowrap; cursor: pointer; }
button:hover, .button:hover { background: var(--sunk); text-decoration: none; }
.primary, .primary:hover { background: var(--accent); border-color: var(--accent); color: var(--on-accent); }
.danger, .danger:hover { background: var(--bad); border-color: var(--bad); color: var(--panel); }
.primary:hover, .danger:hover { filter: brightness(1.1); }
.quiet { border-color: transparent; background: none; color: var(--muted); font-weight: 400; }
label { display: grid; gap: 3px; font-size: 12.5px; color: var(--muted); min-width: 0; }
label > :is(input, select, textarea) { font-size: 14px; color: var(--ink); }
label.check { display: flex; align-items: center; gap: 8px; font-size: 14px; color: var(--ink); }

.skip { position: absolute; top: -60px; left: 8px; z-index: 1; padding: 8px 12px; background: var(--panel); }
.skip:focus { top: 8px; }
.masthead { display: flex; align-items: center; gap: 0 12px; padding: 0 var(--gutter); background: var(--panel); border-bottom: 1px solid var(--line); }
.brand { display: flex; align-items: center; gap: 8px; color: var(--ink); font-size: 15px; font-weight: 700; }
.masthead nav { display: flex; flex: 1 0 auto; flex-wrap: wrap; }
.masthead nav a { padding: 15px 8px 13px; color: var(--muted); white-space: nowrap; border-bottom: 2px solid transparent; outline-offset: -4px; }
.masthead nav a:hover { color: var(--ink); text-decoration: none; }
.masthead nav a[aria-current] { color: var(--ink); font-weight: 600; border-color: var(--accent); }
#user { min-width: 0; max-width: 190px; font-size: 12px; line-height: 1.25; text-align: right; }
#user bdi { display: block; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
search { display: block; position: relative; flex: none; width: 220px; }
search input { width: 100%; background: var(--page); }
search kbd { position: absolute; top: 7px; right: 8px; padding: 0 5px; border: 1px solid var(--line); border-radius: 4px; color: var(--muted); font-size: 11px; }
search input:is(:focus, :not(:placeholder-shown)) + kbd { display: none; }
#stale:not(:empty) { position: sticky; top: 0; padding: 8px var(--gutter); background: var(--warn-wash); color: var(--warn); }
main { display: grid; grid-template-columns: minmax(0, 1fr); gap: 16px; padding: 22px var(--gutter) 48px; }
main.gate { max-width: 400px; margin: 14vh auto 0; padding: 16px; }
.panel { background: var(--panel); border: 1px solid var(--line); border-radius: 10px; min-width: 0; }
.stack { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; padding: 16px; }

@media (max-width: 1240px) {
  .masthead { flex-wrap: wrap; padding-top: 10px; }
  .masthead nav { order: 1; flex: 1 0 100%; margin: 0 -8px; }
  .masthead nav a { padding: 10px 8px 8px; }
  search { flex: 1; }
  search kbd { display: none; }
}
@media (max-width: 640px) {
  .brand { margin-right: auto; }
  #user { flex: 1 1 0; max-width: none; }
  search { order: 1; flex: 1 0 100%; margin-top: 8px; }
  .masthead nav { order: 2; }
}
@media (pointer: coarse) {
  input, select, textarea, button, .button { min-height: 40px; }
  input, label > :is(input, select, textarea) { font-size: 16px; }
}
`;
