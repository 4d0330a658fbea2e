import { InvalidArgumentError, Option } from "commander";

const SET_BY_HTTP = ["host", "content-length", "connection", "transfer-encoding"];

/** Adds one `Name: value` to the earlier ones. The values of a repeated name are joined, as HTTP does. */
function parseHeader(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, givenName, value] = /^([\w!#$%&'*+.^`|~-]+)\s*:\s*(.*)$/s.exec(text.trim()) ?? [];
  if (givenName === undefined || value === undefined) throw new InvalidArgumentError('Write it as "Name: value".');
  const name = givenName.toLowerCase();
  if (/[^\t -~]/.test(value)) throw new InvalidArgumentError("A header's value must be one line of printable ASCII.");
  if (SET_BY_HTTP.includes(name)) throw new InvalidArgumentError("That header is set from the URL and the body.");
  return { ...earlier, [name]: Object.hasOwn(earlier, name) ? `${earlier[name]}, ${value}` : value };
}

export const headerOption = () =>
  new Option("--header <header>", 'a header to send, as "Name: value"; may be repeated').argParser(parseHeader);
