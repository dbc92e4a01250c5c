/** A scheduler on virtual time, for tests on any platform. */
@NullMarked
package dev.pronto.testing;

import org.jspecify.annotations.NullMarked;
