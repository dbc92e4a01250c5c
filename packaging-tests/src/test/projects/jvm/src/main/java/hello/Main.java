// region: hello-jvm-main
package hello;

public final class Main {
  public static void main(String[] args) {
    System.out.println(Greeter.greeting(1).block());
  }
}
// endregion
