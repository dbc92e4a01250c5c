/** A semaphore and a channel whose waiters hold no thread and lose nothing when cancelled. */
@NullMarked
package dev.pronto.concurrent;

import org.jspecify.annotations.NullMarked;
