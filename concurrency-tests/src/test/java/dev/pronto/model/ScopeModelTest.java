package dev.pronto.model;

import static dev.pronto.model.Model.explore;
import static dev.pronto.model.Probes.CANCELLED;
import static dev.pronto.model.Probes.abortable;
import static dev.pronto.model.Probes.resultOf;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Running;
import dev.pronto.Scope;
import dev.pronto.model.Probes.Box;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Forks and endings of children, from any thread, against the end of their scope (rule 11). */
class ScopeModelTest {
  @Test
  void aForkIsRefusedOrWaitedFor() {
    explore(
        model -> {
          var scope = new Box<Scope>();
          var body = new Completer<Integer>();
          var child = new Completer<Integer>();
          var run = scoped(scope, body);
          var refused = new Box<Boolean>();
          model.thread(() -> body.succeed(1));
          model.thread(() -> refused.value = tryFork(scope.value, child) == null);
          model.then(
              () -> {
                assertEquals(refused.value, run.isSettled());
                child.succeed(2);
              });
          model.then(() -> assertEquals(1, resultOf(run)));
        });
  }

  @Test
  void aForkDuringACancelIsRefusedOrCancelled() {
    explore(
        model -> {
          var scope = new Box<Scope>();
          var run = scoped(scope, Async.never());
          var child = new Box<Running<Integer>>();
          model.thread(run::cancel);
          model.thread(() -> child.value = tryFork(scope.value, Async.never()));
          model.then(
              () -> {
                assertEquals(CANCELLED, resultOf(run));
                assertEquals(CANCELLED, child.value == null ? CANCELLED : resultOf(child.value));
              });
        });
  }

  @Test
  void childrenForkedFromTwoThreadsAreBothCancelled() {
    explore(
        model -> {
          var scope = new Box<Scope>();
          var run = scoped(scope, Async.never());
          var aborts = new AtomicInteger();
          model.thread(() -> scope.value.fork(() -> abortable(aborts)));
          model.thread(() -> scope.value.fork(() -> abortable(aborts)));
          model.then(run::cancel);
          model.then(
              () -> {
                assertEquals(CANCELLED, resultOf(run));
                assertEquals(2, aborts.get());
              });
        });
  }

  @Test
  void theCleanupFailuresOfTwoChildrenAreBothKept() {
    explore(
        model -> {
          var failure = new IllegalArgumentException();
          var cleanups = List.of(new Completer<Void>(), new Completer<Void>());
          var run =
              Async.scoped(
                      scope -> {
                        cleanups.forEach(
                            cleanup -> scope.fork(() -> Async.never().onCancel(() -> cleanup)));
                        return Async.fail(failure);
                      })
                  .start();
          cleanups.forEach(
              cleanup -> model.thread(() -> cleanup.fail(new IllegalStateException())));
          model.then(
              () -> {
                assertSame(failure, resultOf(run));
                assertEquals(2, failure.getSuppressed().length);
              });
        });
  }

  @Test
  void aFailureIsKeptWhileTheOtherChildEnds() {
    explore(
        model -> {
          var failure = new IllegalArgumentException();
          var failing = new Completer<Integer>();
          var succeeding = new Completer<Integer>();
          var run =
              Async.scoped(
                      scope -> {
                        scope.fork(() -> failing);
                        scope.fork(() -> succeeding);
                        return Async.done();
                      })
                  .start();
          model.thread(() -> failing.fail(failure));
          model.thread(() -> succeeding.succeed(1));
          model.then(() -> assertSame(failure, resultOf(run)));
        });
  }

  @Test
  void aChildThatSeesItsSiblingCancelledDoesNotFailACancelledScope() {
    explore(
        model -> {
          var run =
              Async.scoped(
                      scope -> {
                        var sibling = scope.fork(Async::never);
                        scope.fork(() -> sibling);
                        return Async.done();
                      })
                  .start();
          model.thread(run::cancel);
          model.thread(
              () -> {
                model.drain();
                model.drain();
              });
          model.then(() -> assertEquals(Running.State.CANCELLED, run.state()));
        });
  }

  private static Running<Integer> scoped(Box<Scope> opened, Async<Integer> body) {
    return Async.<Integer>scoped(
            scope -> {
              opened.value = scope;
              return body;
            })
        .start();
  }

  private static Running<Integer> tryFork(Scope scope, Async<Integer> child) {
    try {
      return scope.fork(() -> child);
    } catch (IllegalStateException ended) {
      return null;
    }
  }
}
