import { InvalidArgumentError, Option } from "commander";

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("A port is a number from 0 to 65535.");
}

function parseHost(text: string): string {
  if (text.trim()) return text.trim();
  throw new InvalidArgumentError("Give an address, such as 127.0.0.1, or :: for every interface.");
}

export const configOption = () => new Option("--config <file>", "the config file (HOOKWELL_CONFIG)");

export const portOption = (flag: string, description: string) =>
  new Option(`${flag} <port>`, `${description}; 0 takes a free one`).argParser(parsePort);

export const hostOption = (description: string) =>
  new Option("--host <host>", description).env("HOST").argParser(parseHost);
