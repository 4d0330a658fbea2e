/** The styles of page content: panels, tables, badges and forms. */
export const CONTENT = `
b { font-weight: 600; }
time, .number, .stats b, .figures dd { font-variant-numeric: tabular-nums; }
time { white-space: nowrap; }
bdi, code, dd, td.wide, .lead { overflow-wrap: anywhere; }
[hidden] { display: none !important; }
.unseen { position: absolute; clip-path: inset(50%); width: 1px; overflow: hidden; }
.lead { font-size: 16px; font-weight: 600; }
.alarm, .stats b.alarm { color: var(--bad); font-weight: 650; }
.heading, .panel > header { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 8px 16px; }
.heading > div { min-width: 0; }
.heading > .actions:empty { display: none; }
.actions { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; }
.pager { justify-content: end; }
.panel > header { padding: 11px 16px; border-bottom: 1px solid var(--line); }
.panel > header .muted { font-size: 12.5px; font-weight: 400; }
.split { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); gap: 16px; align-items: start; }
.column { display: grid; gap: 16px; }
.narrow { max-width: 620px; }
.empty { display: grid; justify-items: center; gap: 10px; padding: 56px 16px; text-align: center; }
.empty p { max-width: 60ch; color: var(--muted); }
.nothing { padding: 20px 16px; color: var(--muted); }
.command { padding: 10px 16px; border-radius: 6px; background: var(--sunk); font-size: 14px; white-space: pre-wrap; user-select: all; }

.badge { display: inline-block; padding: 1px 8px; border-radius: 10px; background: var(--sunk); color: var(--muted); font-size: 12px; font-weight: 550; letter-spacing: 0; white-space: nowrap; }
h1 .badge { margin-left: 4px; vertical-align: 3px; }
.notice { padding: 9px 12px; border-radius: 6px; overflow-wrap: anywhere; }
.good { color: var(--good); background: var(--good-wash); }
.warn { color: var(--warn); background: var(--warn-wash); }
.bad, .block.bad { color: var(--bad); background: var(--bad-wash); }
.busy { color: var(--busy); background: var(--busy-wash); }
.segments { display: flex; padding: 2px; border-radius: 7px; background: var(--line); font-size: 12.5px; }
.segments a { padding: 3px 11px; border-radius: 5px; color: var(--ink); text-decoration: none; }
.segments a[aria-current] { background: var(--panel); font-weight: 600; }
progress { width: 100%; accent-color: var(--accent); }

.filters { display: grid; grid-template-columns: repeat(auto-fill, minmax(170px, 1fr)); align-items: end; gap: 10px 12px; padding: 14px 16px; }
.filters .whole { grid-column: 1 / -1; gap: 12px; }
.filters > .check { min-height: 32px; }
.filters .double { grid-column: span 2; }
.facts { display: grid; grid-template-columns: repeat(auto-fill, minmax(240px, 1fr)); gap: 12px 24px; }
.facts dt, th { color: var(--muted); font-size: 12px; font-weight: 500; }
.facts.examples { display: block; }
.examples dd > div { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 10px; margin-top: 4px; }
.figures, .breakdown { display: flex; flex-wrap: wrap; gap: 12px 40px; }
.figures dd { font-size: 20px; font-weight: 600; }
.headers { padding: 12px 16px; display: grid; gap: 7px; }
.headers dt { color: var(--muted); }
.block { max-height: 70vh; padding: 12px 16px; overflow: auto; outline-offset: -2px; }
.block pre { white-space: pre-wrap; overflow-wrap: anywhere; line-height: 1.55; }
.rows { padding: 0; list-style: none; }
.rows > li { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; padding: 11px 16px; }
.rows > li + li, .timeline > li + li { border-top: 1px solid var(--line); }
.rows .heading p { font-size: 12.5px; }
.rows .block { max-height: 220px; padding: 8px 12px; border-radius: 6px; }
details .block { background: var(--sunk); }
details p { margin: 8px 0 3px; font-size: 12.5px; }
summary { width: fit-content; color: var(--muted); font-size: 12.5px; cursor: pointer; }
.findings > li { grid-template-columns: 72px 96px minmax(0, 1fr) auto; align-items: start; column-gap: 12px; }
.findings .button { min-height: 26px; padding: 1px 9px; font-size: 12.5px; }
.more { padding: 10px 16px; border-top: 1px solid var(--line); color: var(--muted); }
#confirm, [role="alert"] { scroll-margin: 16px; }
.notice a { color: inherit; }
:is(tr, .source):target { outline: 2px solid var(--accent); outline-offset: -2px; }
.remedy { margin-top: 4px; padding-left: 10px; border-left: 2px solid var(--accent); }

table { width: 100%; border-collapse: collapse; }
th, td { padding: 7px 10px; text-align: left; }
th { white-space: nowrap; }
td { border-top: 1px solid var(--line); }
td div.muted { font-size: 12.5px; }
:is(th, td):first-child { padding-left: 16px; }
:is(th, td):last-child { padding-right: 16px; }
.number, .end { text-align: right; }
td.end .actions { justify-content: end; gap: 2px; }
td :is(button, .button) { min-height: 26px; padding: 1px 9px; font-size: 12.5px; }
td .toggle { min-width: 70px; margin-right: 4px; }

@media (max-width: 900px) {
  .split { grid-template-columns: minmax(0, 1fr); }
  .filters, .facts { grid-template-columns: repeat(auto-fill, minmax(140px, 1fr)); }
  .facts time { white-space: normal; }
  .findings > li { grid-template-columns: auto 1fr; }
  .findings :is(.what, .button) { grid-column: 1 / -1; }
  .findings .button { justify-self: start; min-height: 36px; }
  table, tbody { display: block; }
  thead { position: absolute; clip-path: inset(50%); width: 1px; height: 1px; overflow: hidden; }
  tbody tr { display: flex; flex-wrap: wrap; gap: 6px 18px; padding: 11px 16px; }
  tbody tr + tr { border-top: 1px solid var(--line); }
  tbody tr td:nth-child(n) { padding: 0; border: 0; text-align: left; }
  td:empty { display: none; }
  td:is(.wide, .end) { flex: 1 0 100%; }
  td:not(.wide, .end)::before { content: attr(data-label); display: block; color: var(--muted); font-size: 11.5px; }
  td.end .actions { justify-content: start; }
  td :is(button, .button) { min-height: 36px; }
}
`;
