// Controls can move the cursor or retitle the window, and the bidirectional marks can reorder what is shown.
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]+/gu;

/** A sender's text as one line that a terminal only displays. Each run of control characters becomes a space. */
export function terminalText(text: string): string {
  return text.replace(UNSAFE, " ");
}
