// node node.mjs MILLIS WORKLOAD
import { measure } from './measure.mjs';

const [millis, workload] = process.argv.slice(2);
console.log(await measure(Number(millis), workload));
