/** The overview's totals and charts, and an entity's timeline. */
export const FIGURES = `
.stats { display: grid; grid-template-columns: repeat(5, 1fr); gap: 1px; overflow: hidden; background: var(--line); }
.stats a { display: grid; align-content: start; padding: 12px 16px; background: var(--panel); color: var(--muted); font-size: 12.5px; outline-offset: -3px; }
.stats a:hover { background: var(--sunk); text-decoration: none; }
.stats b { color: var(--ink); font-size: 24px; line-height: 1.3; letter-spacing: -0.02em; }
.stats small { font-size: 12px; }

.cards { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(340px, 100%), 1fr)); gap: 16px; }
.source > header { padding-bottom: 2px; border: 0; }
.legend { display: flex; flex-wrap: wrap; gap: 2px 14px; padding: 0 16px; list-style: none; color: var(--muted); font-size: 12.5px; }
.legend b { color: var(--ink); }
.legend li::before { content: ""; display: inline-block; width: 8px; height: 8px; margin-right: 5px; border-radius: 2px; background: var(--fill); }
.accepted, .legend .done, .chart .done, .meanMs { --fill: var(--accepted); }
.duplicate { --fill: var(--duplicate); }
.rejected, .legend .failed, .chart .failed { --fill: var(--rejected); }
.chart { padding: 12px 16px 10px; }
.chart svg { display: block; width: 100%; height: 84px; border-bottom: 1px solid var(--line); }
.chart rect { fill: var(--fill, transparent); }
.chart g:hover .slot { fill: var(--line); }
.chart figcaption { display: flex; justify-content: space-between; margin-top: 3px; color: var(--muted); font-size: 11.5px; }
.secrets { padding: 8px 16px 10px; border-top: 1px solid var(--line); list-style: none; color: var(--muted); font-size: 12.5px; }
.secrets li { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 0 12px; }
.secrets code { font-size: 11.5px; }

.timeline { padding: 0; list-style: none; }
.timeline > li { position: relative; display: grid; grid-template-columns: 200px 160px minmax(0, 1fr) 220px; gap: 6px 16px; padding: 11px 16px 11px 44px; }
.timeline .muted { font-size: 12.5px; }
.timeline .event { text-align: right; }
.timeline > li::before { content: ""; position: absolute; top: -1px; bottom: 0; left: 21px; border-left: 2px solid var(--line); }
.timeline > li:first-child::before { top: 20px; }
.timeline > li:last-child::before { bottom: calc(100% - 20px); }
.timeline > li::after { content: ""; position: absolute; top: 15px; left: 16px; box-sizing: border-box; width: 12px; height: 12px; border: 2px solid var(--edge); border-radius: 50%; background: var(--panel); }
.timeline > li:is(.applied, .winner)::after { border-color: var(--accepted); background: var(--accepted); }
.timeline > li.winner::after { box-shadow: 0 0 0 2px var(--panel), 0 0 0 4px var(--accepted); }
.timeline > li.unordered::before { border-left-style: dotted; }
.timeline > li.unordered::after { border-color: var(--warn); }

@media (max-width: 900px) {
  .stats { grid-template-columns: 1fr 1fr; }
  .stats a:first-child { grid-column: 1 / -1; }
  .timeline > li { grid-template-columns: repeat(2, minmax(0, 1fr)); column-gap: 8px; }
  .timeline time { white-space: normal; overflow-wrap: anywhere; }
  .timeline .what { order: -1; grid-column: 1 / -1; }
  .timeline .event { grid-column: 1 / -1; text-align: left; }
}
`;
