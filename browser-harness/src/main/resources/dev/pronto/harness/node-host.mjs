// Runs the test that each line of standard input names.
import { createInterface } from 'node:readline';
import { run, reply } from './runner.mjs';

let running = false;

function finish(verdict) {
  running = false;
  process.stdin.ref();
  reply(verdict);
}

process.on('beforeExit', () => {
  if (running) finish('The test hung: it is unfinished, and Node has nothing left to run');
});

createInterface({ input: process.stdin })
  .on('line', request => {
    running = true;
    process.stdin.unref(); // Only the test keeps Node alive, as in a program of its own.
    run(request).then(finish);
  })
  .on('close', () => process.exit());
