// Runs one compiled parity test, in Node or in a page, and watches for errors that escape it.

// Enough to reach the test method past the frames of an assertion.
Error.stackTraceLimit = 20;

// A test may replace these.
const { setTimeout } = globalThis;
const { log } = console;

const strays = [];
let onStray = () => {};

const describe = reason => `${String(reason)}\n${reason?.stack ?? ''}`;

function stray(kind, reason) {
  strays.push(`${kind}: ${describe(reason)}`);
  onStray();
}

class Marker {
  constructor(onSeen) {
    this.onSeen = onSeen;
  }
}

function unhandled(reason) {
  if (reason instanceof Marker) reason.onSeen();
  else stray('Unhandled rejection', reason);
}

if (globalThis.window) {
  addEventListener('error', event => stray('Uncaught error', event.error ?? event.message));
  addEventListener('unhandledrejection', event => {
    event.preventDefault();
    unhandled(event.reason);
  });
} else {
  process.on('uncaughtException', error => stray('Uncaught error', error));
  process.on('unhandledRejection', unhandled);
}

// Hosts report rejections late but in order, so once ours is reported, the test's have been.
async function collectStrays() {
  await new Promise(resolve => setTimeout(resolve));
  await new Promise(resolve => Promise.reject(new Marker(resolve)));
  return strays.splice(0);
}

/** Resolves with the test's verdict, preceded by any errors that escaped it. */
export async function run(request) {
  const [bundle, id, engine] = request.split(' ');
  const verdict = await new Promise(resolve => {
    onStray = () => resolve('The test was ended by an error outside it.');
    import(bundle)
      .then(tests => tests.run(Number(id), engine))
      .then(resolve, reason => resolve(`The test threw ${describe(reason)}`));
  });
  return [...(await collectStrays()), verdict].join('\n');
}

/** Sends a verdict to the harness, as one line. */
export function reply(verdict) {
  log(`@@verdict ${encodeURIComponent(verdict.toWellFormed())}`);
}
