/**
 * Runs one JUnit test on the JVM, in Node and in real browsers: see {@link
 * dev.pronto.harness.ParityTest}.
 *
 * <p>Tests of whole programs use the parts directly: {@link dev.pronto.harness.TeaVmBuild}, {@link
 * dev.pronto.harness.Node}, {@link dev.pronto.harness.LoopbackServer} and {@link
 * dev.pronto.harness.BrowserTest}.
 */
package dev.pronto.harness;
