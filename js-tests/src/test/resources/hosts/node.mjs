import { runAll } from "./scenarios.mjs";

console.log(await runAll(process.argv[2]));
