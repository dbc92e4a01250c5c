package dev.pronto.stream;

import dev.pronto.Async;
import dev.pronto.Pair;
import dev.pronto.concurrent.Channel;
import dev.pronto.function.Fn;
import java.util.Iterator;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The cursors at which a stream begins. */
final class Sources {
  private Sources() {}

  /** A source with nothing to release. */
  abstract static class Plain extends Cursor {
    @Override
    Async<?> release(@Nullable Throwable defect) {
      return Async.done();
    }
  }

  static final class Failure extends Plain {
    private final @Nullable Object error;

    Failure(@Nullable Object error) {
      this.error = error;
    }

    @Override
    Object pull() {
      return Signal.error(error);
    }
  }

  static final class FromIterable extends Plain {
    private final Iterable<?> items;
    private @Nullable Iterator<?> rest;
    private boolean ended;

    FromIterable(Iterable<?> items) {
      this.items = items;
    }

    @Override
    @Nullable Object pull() {
      if (rest == null) {
        rest = items.iterator();
      }
      if (!ended && rest.hasNext()) {
        return rest.next();
      }
      ended = true;
      return Signal.END;
    }
  }

  static final class Unfold<S extends @Nullable Object> extends Plain {
    private final Fn<? super S, ? extends Async<?>> step;
    private S state;
    private @Nullable Signal stepping;
    private boolean ended;

    Unfold(S first, Fn<? super S, ? extends Async<?>> step) {
      this.state = first;
      this.step = step;
    }

    @Override
    @Nullable Object pull() throws Exception {
      if (ended) {
        return Signal.END;
      }
      Optional<Pair<?, S>> next;
      if (stepping != null) {
        next = cast(stepping.value());
        stepping = null;
      } else {
        Async<?> result = returned(step.apply(state), "unfold");
        if (!result.isSettled()) {
          stepping = Signal.waitFor(result);
          return stepping;
        }
        next = cast(result.block());
      }
      if (returned(next, "unfold").isEmpty()) {
        ended = true;
        return Signal.END;
      }
      state = next.get().second();
      return next.get().first();
    }
  }

  /**
   * Receives through the driver even when an element is buffered, since only the driver knows that
   * the run has not been cancelled.
   */
  static final class FromChannel extends Plain {
    private final Channel<@Nullable Object> channel;
    private @Nullable Signal receiving;

    FromChannel(Channel<?> channel) {
      this.channel = cast(channel);
    }

    @Override
    @Nullable Object pull() {
      if (receiving == null || !receiving.hasArrived()) {
        receiving = Signal.repeatableWaitFor(channel.receiveOr(Signal.END));
        return receiving;
      }
      Object received = receiving.value();
      if (received != Signal.END) {
        receiving = null;
      }
      return received;
    }
  }

  static final class Using<R extends @Nullable Object> extends Cursor {
    private final Callable<? extends Async<? extends R>> acquire;
    private final Fn<? super R, ? extends AsyncStream<?, ?>> use;
    private final Fn<? super R, ? extends Async<?>> release;
    private @Nullable Async<R> resource;
    private @Nullable Cursor inner;

    Using(
        Callable<? extends Async<? extends R>> acquire,
        Fn<? super R, ? extends AsyncStream<?, ?>> use,
        Fn<? super R, ? extends Async<?>> release) {
      this.acquire = acquire;
      this.use = use;
      this.release = release;
    }

    @Override
    @Nullable Object pull() throws Exception {
      if (inner != null) {
        return inner.pull();
      }
      if (resource == null) {
        resource = Async.<R>widen(returned(acquire.call(), "using")).uncancelable();
      }
      if (!resource.isSettled()) {
        return Signal.waitFor(resource);
      }
      inner = open(use.apply(resource.block()), "using");
      return Signal.SKIP;
    }

    @Override
    Async<?> release(@Nullable Throwable defect) {
      Async<R> acquired = resource;
      if (acquired == null) {
        return Async.done();
      }
      // A failed acquire leaves nothing to release, and is no failure of the cleanup.
      return acquired
          .foldCause(failure -> false, value -> true)
          .flatMap(
              held ->
                  held ? Async.using(acquired, r -> closeInner(defect), release) : Async.done());
    }

    private Async<?> closeInner(@Nullable Throwable defect) {
      return inner == null ? Async.done() : inner.close(defect);
    }
  }
}
