import { runAll } from "./scenarios.mjs";

addEventListener("unhandledrejection", (event) => postMessage(`Unhandled: ${String(event.reason)}`));
postMessage(await runAll(location.origin));
