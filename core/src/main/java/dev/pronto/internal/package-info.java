/** Machinery that never names {@code Async}. Not for use outside Pronto. */
@NullMarked
package dev.pronto.internal;

import org.jspecify.annotations.NullMarked;
