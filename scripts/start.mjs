// `npm start`: serves examples/starter. It runs from the root, where other commands then find it.
await import("./install.mjs");
await import("./build.mjs");

console.log(`Serving examples/starter. To see it at work, run this in another terminal:

  npm run demo    sends approved before in_review, a resend and a changed byte, and shows what became of each
`);

process.argv.splice(2, 0, "dev", "--config", "examples/starter/hookwell.config.ts");
await import("../dist/lib/cli.js");
