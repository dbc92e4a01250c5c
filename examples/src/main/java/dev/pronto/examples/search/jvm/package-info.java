/** The product search as a JVM service, and pretend shops for it to ask. */
@NullMarked
package dev.pronto.examples.search.jvm;

import org.jspecify.annotations.NullMarked;
