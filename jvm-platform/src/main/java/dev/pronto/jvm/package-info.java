/** Pronto on the JVM: its scheduler, and bridges to futures and blocking code. */
@NullMarked
package dev.pronto.jvm;

import org.jspecify.annotations.NullMarked;
