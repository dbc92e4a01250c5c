package dev.pronto.examples.orders;

/** Runs the demo on the JVM, where the main thread can wait for it. */
public final class JvmMain {
  private JvmMain() {}

  public static void main(String[] args) {
    System.out.println("JVM");
    new Demo().run().block();
  }
}
