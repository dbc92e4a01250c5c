package dev.pronto.examples.search;

import dev.pronto.Async;
import dev.pronto.Cancelable;
import dev.pronto.Running;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Search as you type: waits for a pause, and shows only the answer to the latest text. */
public final class SearchBox implements Cancelable {
  /** How long typing must pause before the shops are asked. */
  public static final Duration DEBOUNCE = Duration.ofMillis(200);

  private final ProductSearch search;
  private final Consumer<Results> show;
  private final AtomicInteger edits = new AtomicInteger();
  private Cancelable current = Cancelable.noop();

  /** Makes a box, for use from one thread, that gives each fresh answer to {@code show}. */
  public SearchBox(ProductSearch search, Consumer<Results> show) {
    this.search = search;
    this.show = show;
  }

  /** Takes the box's new text, and abandons the search for the old. */
  // region: search-debounce
  public void type(String text) {
    cancel();
    int edit = edits.get();
    Async<Results> answer =
        Async.async(
            () -> {
              Async.sleep(DEBOUNCE).await();
              Results results = search.search(text).await();
              // An answer that arrived just before the cancel is still delivered.
              if (edit == edits.get()) {
                show.accept(results);
              }
              return results;
            });
    Running<Results> running = answer.start();
    current = running;
    // Nobody waits for the handle, so have what show throws reported at once.
    running.unit().catching(CancellationException.class, stale -> Async.done()).startAndForget();
  }

  // endregion

  /** Abandons the search in progress, if any. */
  @Override
  public void cancel() {
    edits.incrementAndGet();
    current.cancel();
  }
}
