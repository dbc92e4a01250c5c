/** The functions that Pronto takes as arguments. Each may throw a checked exception. */
@NullMarked
package dev.pronto.function;

import org.jspecify.annotations.NullMarked;
