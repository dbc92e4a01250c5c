/**
 * What class files rewritten by {@code pronto-await} call. Not for use in source code.
 *
 * <p>Compiled libraries depend on these signatures, so they can be added to but never changed.
 */
@NullMarked
package dev.pronto.runtime;

import org.jspecify.annotations.NullMarked;
