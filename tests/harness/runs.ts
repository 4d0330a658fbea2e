/** The subscription of a handler and of runs that a test inserted itself. Their key is the column's default. */
export const subscriptionOf = (handler, entityKind = null) => ({
  handler,
  source: "s",
  patterns: entityKind ? [] : ["*"],
  entityKind,
  key: "",
});
