import type { Child } from "hono/jsx";

// These characters are invisible, and the bidirectional ones can make "diap" look like "paid".
const HIDDEN = /(?![\t\n]|\r\n)[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;
const RTL = String.raw`[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]`;
const JSON_KEY = String.raw`^ +"[\w.$-]{1,80}":`;
// A sentence that starts right-to-left must be isolated whole. If it were split at its quotes or its Latin words, the
// parts would be laid out from left to right, in the wrong order. Where it ends depends on what it is inside.
const RTL_START = String.raw`[^\p{L}"<\n]{0,40}${RTL}`;
const RTL_LINE = `^${RTL_START}.*`;
const RTL_STRING = String.raw`(?<=")${RTL_START}(?:[^"\\\n]|\\.)*`;
const RTL_ELEMENT = String.raw`(?<=>)${RTL_START}[^<\n]*`;
const RTL_VALUE = String.raw`(?<=: |=)${RTL}[^&=<\n]*${RTL}`;
const RTL_WORDS = String.raw`${RTL}(?:[^"\nA-Za-z]*${RTL})?`;
const PIECES = new RegExp(`(${[JSON_KEY, RTL_LINE, RTL_STRING, RTL_ELEMENT, RTL_VALUE, RTL_WORDS].join("|")})`, "mu");
const HAS_RTL = new RegExp(RTL);

const MAX_LINE = 160;
export const MAX_BLOCK = 100_000;

/** A sender's text, cut short and with its hidden characters spelled out. */
function visible(text: string, max = MAX_LINE): string {
  const spell = (char: string) => `‹U+${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}›`;
  return text.slice(0, max).replace(HIDDEN, spell) + (text.length > max ? "…" : "");
}

/** A sender's text within a line, isolated so that its writing direction does not affect the text around it. */
export const Text = ({ of, mono, max }: { of: string | null; mono?: boolean; max?: number }) =>
  of === null ? <None /> : <bdi class={mono ? "mono" : undefined}>{visible(of, max)}</bdi>;

export const None = () => <span class="muted">–</span>;

/** Left-to-right text that may quote right-to-left text, which then leaves quotes, commas and numbers in place. */
function isolate(text: string): Child[] {
  return visible(text, MAX_BLOCK)
    .split(PIECES)
    .map((piece, index) => {
      if (index % 2 === 0) return piece;
      return HAS_RTL.test(piece) ? <bdi>{piece}</bdi> : <span class="muted">{piece}</span>;
    });
}

export const Block = ({ of, label, tone }: { of: string; label: string; tone?: "bad" }) => (
  <section class={`block ${tone ?? ""}`} aria-label={label} tabindex={0}>
    <pre>{isolate(of)}</pre>
  </section>
);

/** One of our own sentences, with its `commands` set as code. */
export const Sentence = ({ of }: { of: string }) => (
  <>{of.split(/`([^`]+)`/).map((piece, index) => (index % 2 ? <code>{isolate(piece)}</code> : isolate(piece)))}</>
);
