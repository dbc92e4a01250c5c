// What a JavaScript caller does with Exports.java. The same in a page, a Web Worker and Node.
import * as lib from "./exports.mjs";

const reasonOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error("The promise was fulfilled")),
    (reason) => reason,
  );

function check(expected, actual) {
  if (!Object.is(expected, actual)) {
    throw new Error(`Expected ${String(expected)} but got ${String(actual)}`);
  }
}

const awkward = ["text", 0, null, undefined, Symbol(), Object.freeze(new Error()), new Error()];

const scenarios = {
  async fetches(origin) {
    check("ready", await lib.download(`${origin}/ready`));
  },

  async abortsBeforeAndJustAfterTheCall(origin) {
    const hostFetch = globalThis.fetch;
    const signals = [];
    globalThis.fetch = (url, options) => {
      signals.push(options.signal);
      return hostFetch(url, options);
    };
    check("before", await reasonOf(lib.download(`${origin}/ready`, AbortSignal.abort("before"))));
    check(0, signals.length);

    const controller = new AbortController();
    const download = lib.download(`${origin}/ready`, controller.signal);
    controller.abort("next line");
    check("next line", await reasonOf(download));
    check(true, signals[0].aborted);
    globalThis.fetch = hostFetch;
  },

  async abortsMidRequest(origin) {
    const controller = new AbortController();
    const reason = reasonOf(lib.download(`${origin}/endless`, controller.signal));
    check("begun", await lib.download(`${origin}/begun`));
    controller.abort("midway");
    check("midway", await reason);
    check("hung up", await lib.download(`${origin}/hung-up`));
  },

  async keepsReasons() {
    for (const reason of awkward) {
      check(reason, await reasonOf(lib.relay(Promise.reject(reason))));
    }
  },

  async survivesThrows() {
    for (const thrown of awkward) {
      let cleanup;
      const raise = () => {
        throw thrown;
      };
      check(thrown, await reasonOf(lib.callInAStep(raise, (note) => (cleanup = note))));
      check("finally", cleanup);
    }
  },

  async yieldsAndSleeps() {
    check(3000, await lib.countSlowly(3000));
  },

  async awaitsInAnEventHandler() {
    const target = globalThis.document?.createElement("button") ?? new EventTarget();
    const notes = [];
    const answered = new Promise((resolve) =>
      lib.answerEvents(target, (note) => notes.push(note) === 2 && resolve()),
    );
    target.dispatchEvent(new Event("click"));
    check("before", notes.join());
    await answered;
    check("before,after", notes.join());
  },

  async catchesAnEarlyFailureLate() {
    const slow = new Promise((resolve) => setTimeout(resolve, 10));
    check("early", await lib.awaitInTurn(slow, Promise.reject("early")));
  },
};

/** Resolves with "8 passed", or with the first failure. */
export async function runAll(origin) {
  for (const [name, scenario] of Object.entries(scenarios)) {
    try {
      await scenario(origin);
    } catch (failure) {
      return `${name}: ${String(failure)}`;
    }
  }
  return `${Object.keys(scenarios).length} passed`;
}
