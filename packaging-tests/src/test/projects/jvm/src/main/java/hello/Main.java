package hello;

public final class Main {
  // region: hello-jvm-main
  public static void main(String[] args) {
    System.out.println(Greeter.greeting(1).block());
  }
  // endregion
}
