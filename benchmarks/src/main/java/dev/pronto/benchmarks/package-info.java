/**
 * JMH benchmarks. A class is a workload, and each method does it with the library that its name
 * begins with.
 */
@NullMarked
package dev.pronto.benchmarks;

import org.jspecify.annotations.NullMarked;
