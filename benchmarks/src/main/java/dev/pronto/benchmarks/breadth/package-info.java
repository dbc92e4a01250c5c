/** Every operator and bridge, timed in one JVM so that each has a polluted profile. */
@NullMarked
package dev.pronto.benchmarks.breadth;

import org.jspecify.annotations.NullMarked;
