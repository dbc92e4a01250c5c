declare const process: { argv: string[] };
const origin = process.argv[2];

// region: search-typescript
import { createSearch, type Results } from "product-search";

const shops = createSearch(origin, 60_000);
const found: Results = await shops.search("teapot", AbortSignal.timeout(60_000));
console.log(JSON.stringify(found));
// endregion

const controller = new AbortController();
const abandoned = shops.search("held", controller.signal);
await shops.search("mug");
controller.abort("changed my mind");
await abandoned.catch((reason) => console.log(`aborted: ${reason}`));

const shown = await new Promise<Results>((show) => {
  const box = shops.box(show);
  box.type("cancelled");
  box.cancel();
  box.type("ke");
  box.type("kettle");
});
console.log(`box: ${shown.query}`);

const [gap] = (await createSearch(origin, 10).search("never")).missing;
console.log(`missing: ${gap.shop} ${gap.reason}`);

console.log(`slash: ${(await createSearch(`${origin}/`, Infinity).search("teapot")).products.length}`);
try {
  createSearch(origin, NaN);
} catch (error) {
  console.log(String(error));
}

// @ts-expect-error: tsc refuses this, and JavaScript callers are told at run time.
await shops.search(7).catch((error) => console.log(String(error)));
