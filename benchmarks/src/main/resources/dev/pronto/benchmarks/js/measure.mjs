// Times Pronto and native promises in turn, in one page or process.
import * as pronto from './pronto.mjs';
import { plainAnswer, workloads } from './native.mjs';

const SAMPLES = 5;

const line = (workload, library, value) => [workload, library, value, NaN].join('\t');
const hostTurn = () => new Promise(resolve => setTimeout(resolve));

async function millisFor(run, times) {
  await hostTurn();
  const start = performance.now();
  await run(times);
  return performance.now() - start;
}

/** Warms up for about `millis`, and returns how many repeats fill a sample. */
async function warmUp(run, millis) {
  let times = 1;
  for (let spent = 0; spent < millis; ) {
    const took = Math.max(await millisFor(run, times), 0.1);
    spent += took;
    times = Math.ceil(times * Math.min(4, millis / SAMPLES / took));
  }
  return times;
}

/** The longest that a timer, and in a browser a frame, had to wait while `work` ran. */
async function longestGaps(work) {
  const clocks = { TimerGap: tick => setTimeout(tick, 1) };
  if (globalThis.requestAnimationFrame) clocks.FrameGap = tick => requestAnimationFrame(tick);
  let working = true;
  const gaps = Object.entries(clocks).map(async ([name, next]) => {
    let longest = 0;
    while (working) {
      const before = performance.now();
      await new Promise(next);
      longest = Math.max(longest, performance.now() - before);
    }
    return [name, longest * 1e6];
  });
  await work();
  working = false;
  return Promise.all(gaps);
}

const sidesOf = name => Object.entries({ pronto: pronto[name], native: workloads[name].native })
  .map(([library, run]) => ({ library, run, samples: [] }));

/** Gives both sides the profile of a program that does many things. */
async function pollute(millis) {
  for (const { run } of Object.keys(workloads).flatMap(sidesOf)) await warmUp(run, millis / 20);
}

/** Returns one line for each figure of `workload`, in nanoseconds: the median of the samples. */
export async function measure(millis, workload) {
  const name = workload.replace(/^./, first => first.toLowerCase()).replace(/Polluted$/, '');
  if (!workloads[name]) throw new Error(`${workload} is none of: ${Object.keys(workloads)}`);
  if (workload.endsWith('Polluted')) await pollute(millis);
  const sides = sidesOf(name);
  for (const side of sides) {
    const [got, due] = [await side.run(3), plainAnswer(name, 3)];
    if (got !== due) throw new Error(`${side.library} ${name} gives ${got}, plain code ${due}`);
    side.times = await warmUp(side.run, millis);
  }
  for (let sample = 0; sample < SAMPLES; sample++) {
    for (const { run, times, samples } of sides) {
      samples.push((await millisFor(run, times)) * 1e6 / times);
    }
  }
  const lines = [];
  for (const { library, run, times, samples } of sides) {
    lines.push(line(workload, library, samples.sort((a, b) => a - b)[SAMPLES >> 1]));
    if (name === 'selfWaking') {
      const gaps = await longestGaps(() => run(times * SAMPLES));
      lines.push(...gaps.map(([gap, nanos]) => line(gap, library, nanos)));
    }
  }
  return lines.join('\n');
}
