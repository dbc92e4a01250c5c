/** What a platform gives the core: tasks, timers, parking and failure reports. */
@NullMarked
package dev.pronto.spi;

import org.jspecify.annotations.NullMarked;
