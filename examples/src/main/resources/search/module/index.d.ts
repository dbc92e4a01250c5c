export interface Product {
  name: string;
  cents: number;
  shop: string;
}

export interface Results {
  /** The text, trimmed and in lower case. */
  query: string;
  /** Cheapest first. */
  products: Product[];
  /** The shops that gave no answer. */
  missing: { shop: string; reason: "timed out" | "failed" }[];
}

export interface Search {
  /** Asks every shop. Aborting `signal` aborts the requests, and rejects with its reason. */
  search(text: string, signal?: AbortSignal): Promise<Results>;
  /** Makes a box to type into, which calls `show` only with the answer to its latest text. */
  box(show: (results: Results) => void): Box;
}

export interface Box {
  /** Abandons the search for the old text, and searches for the new once typing pauses. */
  type(text: string): void;
  /** Abandons the search in progress. */
  cancel(): void;
}

/**
 * Makes a search of the shops at `origin`, with a cache of its own.
 *
 * @param deadlineMillis how long a shop may take, retries included; 1500 by default
 */
export function createSearch(origin: string, deadlineMillis?: number): Search;
