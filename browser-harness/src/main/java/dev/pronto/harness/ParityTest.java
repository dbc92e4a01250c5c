package dev.pronto.harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * A test that runs on the JVM and, compiled by TeaVM in default and in strict mode, on each
 * JavaScript engine. Each of those runs is reported as a test of its own.
 *
 * <p>The method takes nothing, or a {@link Later} if it is asynchronous. It gets a new instance of
 * its class on every engine, but no life-cycle methods. Besides a throw, it fails on a hang, an
 * uncaught JavaScript error or an unhandled rejection.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@ExtendWith(ParityExtension.class)
public @interface ParityTest {
  /** The engines to which the tested behaviour applies. */
  Engine[] on() default {Engine.JVM, Engine.NODE, Engine.CHROMIUM, Engine.FIREFOX};

  /** How long one run may take before it counts as hung. */
  int timeoutSeconds() default 30;
}
