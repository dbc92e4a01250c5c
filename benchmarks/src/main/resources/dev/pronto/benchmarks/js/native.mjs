// The workloads of JsWorkloads.java with native promises, and their answers by plain code.

const SIZE = 1000;

class Value {
  constructor(n) {
    this.n = n;
  }

  step(k) {
    return new Value((Math.imul(this.n ^ k, 31) + 1) | 0);
  }

  mix(other) {
    return this.step(other.n);
  }
}

function mixAll(values) {
  let total = new Value(0);
  for (const value of values) total = total.mix(value);
  return total;
}

const repeat = workload => async times => {
  let value = new Value(7);
  for (let i = 0; i < times; i++) value = await workload(value);
  return value.n;
};

const soon = callback => Promise.resolve().then(callback);
const later = value => new Promise(resolve => soon(() => resolve(value)));

const ten = first => first
  .then(v => v.step(1)).then(v => Promise.resolve(v.step(2)))
  .then(v => v.step(3)).then(v => Promise.resolve(v.step(4)))
  .then(v => v.step(5)).then(v => Promise.resolve(v.step(6)))
  .then(v => v.step(7)).then(v => Promise.resolve(v.step(8)))
  .then(v => v.step(9)).then(v => Promise.resolve(v.step(10)));

const pending = steps => repeat(first => {
  let succeed;
  const result = steps(new Promise(resolve => { succeed = resolve; }));
  succeed(first);
  return result;
});

const collect = when => repeat(first => {
  const resolvers = [];
  const promises = [];
  const keep = resolve => resolvers.push(resolve);
  for (let i = 0; i < SIZE; i++) promises.push(new Promise(keep));
  const result = Promise.all(promises).then(mixAll);
  when(() => {
    for (let i = 0; i < SIZE; i++) resolvers[i](first.step(i));
  });
  return result;
});

const indexes = Array.from({ length: SIZE }, (_, i) => i);
const plainOne = v => v.step(1);
const plainTen = first => indexes.slice(1, 11).reduce((v, k) => v.step(k), first);
const plainCollect = first => mixAll(indexes.map(i => first.step(i)));

export const workloads = {
  ready10: { plain: plainTen, native: repeat(v => ten(Promise.resolve(v))) },
  await10: {
    plain: plainTen,
    native: repeat(async v => {
      v = await Promise.resolve(v.step(1));
      v = await Promise.resolve(v.step(2));
      v = await Promise.resolve(v.step(3));
      v = await Promise.resolve(v.step(4));
      v = await Promise.resolve(v.step(5));
      v = await Promise.resolve(v.step(6));
      v = await Promise.resolve(v.step(7));
      v = await Promise.resolve(v.step(8));
      v = await Promise.resolve(v.step(9));
      return await Promise.resolve(v.step(10));
    }),
  },
  pending1: { plain: plainOne, native: pending(promise => promise.then(v => v.step(1))) },
  pending10: { plain: plainTen, native: pending(ten) },
  loop1000: {
    plain: first => indexes.reduce((sum, turn) => sum.step(turn), first),
    native: repeat(async sum => {
      for (let turn = 0; turn < SIZE; turn++) sum = sum.mix(await later(new Value(turn)));
      return sum;
    }),
  },
  collect1000: { plain: plainCollect, native: collect(complete => complete()) },
  collect1000Waiting: { plain: plainCollect, native: collect(soon) },
  timeout: {
    plain: plainOne,
    native: repeat(v => new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error('timed out')), 30_000);
      later(v.step(1)).then(value => {
        clearTimeout(timer);
        resolve(value);
      }, reject);
    })),
  },
  spawn1000: {
    plain: plainCollect,
    native: repeat(first => Promise.all(indexes.map(i => soon(() => first.step(i)))).then(mixAll)),
  },
  fromPromise: {
    plain: plainOne,
    native: repeat(v => Promise.resolve(v.n).then(n => new Value(n).step(1))),
  },
  toPromise: {
    plain: plainOne,
    native: repeat(v => later(v).then(value => value.n).then(n => new Value(n).step(1))),
  },
  selfWaking: { plain: plainOne, native: repeat(plainOne) },
};

export function plainAnswer(name, times) {
  let value = new Value(7);
  for (let i = 0; i < times; i++) value = workloads[name].plain(value);
  return value.n;
}
