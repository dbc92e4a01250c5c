package hello;

/** The server of a full-stack project. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(Greeter.greeting(1).block());
  }
}
