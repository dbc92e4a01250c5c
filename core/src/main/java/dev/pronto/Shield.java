package dev.pronto;

/** Runs one operand where the cancellation of its consumer does not reach. */
final class Shield extends Group {
  Shield(Async<?> operand) {
    super(new Object[] {operand});
  }

  @Override
  void attend(Strand strand) {}

  @Override
  String describe() {
    return "a finalizer or other work that cannot be cancelled";
  }

  @Override
  void accept(int index, Object result) {
    decide(result);
  }
}
