/**
 * Rewrites compiled {@code Async.async} blocks into state machines.
 *
 * <p>{@link dev.pronto.await.bytecode.ClassRewriter} finds the blocks of a class and drives the
 * rest. Each block is first analysed as its compiler left it ({@code ControlFlow}, {@code
 * VerifierTypes}, {@code Liveness}, {@code Loops}, {@code Cleanups}) and only then edited ({@code
 * BlockRewriter}, {@code Unwinding}, {@code DeferredObjects}, {@code FrameClass}). Nothing here
 * needs debug information or loads a class.
 */
@NullMarked
package dev.pronto.await.bytecode;

import org.jspecify.annotations.NullMarked;
