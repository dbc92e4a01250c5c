package dev.pronto.stream;

import dev.pronto.Async;
import dev.pronto.function.Check;
import dev.pronto.function.Fn;
import org.jspecify.annotations.Nullable;

/** The cursors that handle one element at a time. Each passes on the signals of its upstream. */
final class Stages {
  private Stages() {}

  abstract static class Stage extends Cursor {
    final Cursor upstream;

    Stage(Cursor upstream) {
      this.upstream = upstream;
    }

    @Override
    Async<?> release(@Nullable Throwable defect) {
      return upstream.close(defect);
    }
  }

  static final class Mapping<A extends @Nullable Object> extends Stage {
    private final Fn<? super A, ?> f;

    Mapping(Cursor upstream, Fn<? super A, ?> f) {
      super(upstream);
      this.f = f;
    }

    @Override
    @Nullable Object pull() throws Exception {
      Object next = upstream.pull();
      return next instanceof Signal ? next : f.apply(Cursor.<A>cast(next));
    }
  }

  static final class MapAsync<A extends @Nullable Object> extends Stage {
    private final Fn<? super A, ? extends Async<?>> f;
    private final String operator;
    private @Nullable Signal mapping;

    MapAsync(Cursor upstream, Fn<? super A, ? extends Async<?>> f, String operator) {
      super(upstream);
      this.f = f;
      this.operator = operator;
    }

    @Override
    @Nullable Object pull() throws Exception {
      if (mapping != null) {
        Object mapped = mapping.value();
        mapping = null;
        return mapped;
      }
      Object next = upstream.pull();
      if (next instanceof Signal) {
        return next;
      }
      Async<?> result = returned(f.apply(Cursor.<A>cast(next)), operator);
      if (result.isSettled()) {
        return result.block();
      }
      mapping = Signal.waitFor(result);
      return mapping;
    }
  }

  static final class Filter<A extends @Nullable Object> extends Stage {
    private final Check<? super A> keep;

    Filter(Cursor upstream, Check<? super A> keep) {
      super(upstream);
      this.keep = keep;
    }

    @Override
    @Nullable Object pull() throws Exception {
      Object next = upstream.pull();
      return next instanceof Signal || keep.test(Cursor.<A>cast(next)) ? next : Signal.SKIP;
    }
  }

  static final class Take extends Stage {
    private long left;

    Take(Cursor upstream, long count) {
      super(upstream);
      this.left = count;
    }

    @Override
    @Nullable Object pull() throws Exception {
      if (left == 0) {
        return Signal.END;
      }
      Object next = upstream.pull();
      if (!(next instanceof Signal)) {
        left--;
      }
      return next;
    }
  }

  static final class FlatMap<A extends @Nullable Object> extends Stage {
    private final Fn<? super A, ? extends AsyncStream<?, ?>> f;
    private @Nullable Cursor inner;

    FlatMap(Cursor upstream, Fn<? super A, ? extends AsyncStream<?, ?>> f) {
      super(upstream);
      this.f = f;
    }

    @Override
    @Nullable Object pull() throws Exception {
      if (inner == null) {
        Object outer = upstream.pull();
        if (outer instanceof Signal) {
          return outer;
        }
        inner = open(f.apply(Cursor.<A>cast(outer)), "flatMap");
      }
      Object next = inner.pull();
      if (next != Signal.END) {
        return next;
      }
      Async<?> closing = inner.close(null);
      if (!closing.isSettled()) {
        return Signal.waitFor(closing);
      }
      inner = null;
      closing.block();
      return Signal.SKIP;
    }

    @Override
    Async<?> release(@Nullable Throwable defect) {
      Cursor open = inner;
      if (open == null) {
        return upstream.close(defect);
      }
      // Deferred, so that streams nested until the stack overflowed can still be closed.
      return inTurn(Async.defer(() -> open.close(defect)), () -> upstream.close(defect));
    }
  }
}
