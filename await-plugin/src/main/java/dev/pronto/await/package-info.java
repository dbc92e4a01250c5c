/**
 * The compiler side of direct style: a javac plugin that checks source and has class files
 * rewritten, and a command that does the same for the output of another compiler.
 */
@NullMarked
package dev.pronto.await;

import org.jspecify.annotations.NullMarked;
