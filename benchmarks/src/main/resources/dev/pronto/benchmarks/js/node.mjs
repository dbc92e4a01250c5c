// node node.mjs [MILLIS] [REGEX]
import { measure } from './measure.mjs';

const [millis = 500, only = ''] = process.argv.slice(2);
console.log(await measure(Number(millis), only));
