/** The service provider for the JVM. Not for use outside Pronto. */
@NullMarked
package dev.pronto.jvm.internal;

import org.jspecify.annotations.NullMarked;
