export const printError = (line: string) => console.error("%s", line);

// JSON.stringify leaves these as they are, and a terminal would act on them.
const UNESCAPED_CONTROLS = /[\x7f-\x9f\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** Prints an answer: as JSON, or as the lines that `describe` makes of it. */
export function print<Answer>(json: boolean | undefined, answer: Answer, describe: (answer: Answer) => string[]): void {
  const escaped = (control: string) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const text = json
    ? JSON.stringify(answer, null, 2).replace(UNESCAPED_CONTROLS, escaped)
    : describe(answer).join("\n");
  console.log("%s", text);
}
