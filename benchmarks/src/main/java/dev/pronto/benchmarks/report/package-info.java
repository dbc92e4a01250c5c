/** The command that runs the comparison, and turns its figures into tables and a chart. */
@NullMarked
package dev.pronto.benchmarks.report;

import org.jspecify.annotations.NullMarked;
