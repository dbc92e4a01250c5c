/** The JavaScript benchmarks, and the programs whose bundles are weighed. */
@NullMarked
package dev.pronto.benchmarks.js;

import org.jspecify.annotations.NullMarked;
