export * from "@hookwell/providers";
