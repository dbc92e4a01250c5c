/** The service providers for TeaVM. Not for use outside Pronto. */
@NullMarked
package dev.pronto.js.internal;

import org.jspecify.annotations.NullMarked;
