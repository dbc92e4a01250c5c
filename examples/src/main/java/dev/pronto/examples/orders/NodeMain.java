package dev.pronto.examples.orders;

/** Runs the demo in Node, which stays alive until it is over. */
public final class NodeMain {
  private NodeMain() {}

  public static void main(String[] args) {
    System.out.println("Node");
    new Demo().run().startAndForget();
  }
}
