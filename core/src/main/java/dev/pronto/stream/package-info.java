/** A small lazy stream, pulled by its consumer, with typed errors and safe cleanup. */
@NullMarked
package dev.pronto.stream;

import org.jspecify.annotations.NullMarked;
