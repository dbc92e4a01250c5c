/**
 * A product search over several shops. Everything in this package runs unchanged on the JVM and in
 * JavaScript; the packages {@code jvm} and {@code js} supply only HTTP and the ways in.
 */
@NullMarked
package dev.pronto.examples.search;

import org.jspecify.annotations.NullMarked;
