/**
 * An eager asynchronous value, {@link dev.pronto.Async}, with its sources, handles and combinators.
 */
@NullMarked
package dev.pronto;

import org.jspecify.annotations.NullMarked;
