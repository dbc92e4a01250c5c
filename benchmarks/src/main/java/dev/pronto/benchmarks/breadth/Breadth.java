package dev.pronto.benchmarks.breadth;

import static java.util.Objects.requireNonNull;

import com.sun.management.ThreadMXBean;
import dev.pronto.Schedulers;
import dev.pronto.benchmarks.Measurement;
import dev.pronto.benchmarks.Workload;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Times the rows in turn, round after round, and prints each one's best round. */
public final class Breadth implements AutoCloseable {
  private static final List<Integer> SIZES = List.of(1, 30, 1000, 100_000);
  private static final int ROUNDS = 5;
  private static final long POLLUTION_NANOS = 1_000_000;

  /** Threads that wake each other need longer to settle into a rhythm. */
  private static final int SCENARIO_TIME_FACTOR = 5;

  private final ForkJoinPool pool = new ForkJoinPool(2);
  private final ExecutorService blockingThreads = Executors.newCachedThreadPool();
  final List<Row> rows =
      Stream.of(Operators.all(), SizedOperators.all(), new Scenarios(pool, blockingThreads).all())
          .flatMap(List::stream)
          .toList();

  /** One library doing one row with one kind of input. */
  record Cell(String workload, String library, Row.Call call, Inputs inputs, Row row) {
    void check() throws Exception {
      if (!row.answer.apply(inputs.items).equals(call.with(inputs))) {
        throw new IllegalStateException(library + " and plain code disagree on " + workload);
      }
    }

    Measurement time(long nanos) throws Exception {
      long bytesBefore = allocatedBytes();
      long start = System.nanoTime();
      long calls = 0;
      long took;
      do {
        for (long batch = calls / 4; batch >= 0; batch--, calls++) {
          requireNonNull(call.with(inputs), workload);
        }
        took = System.nanoTime() - start;
      } while (took < nanos);
      double bytes = (double) (allocatedBytes() - bytesBefore);
      return new Measurement(workload, library, (double) took / calls, bytes / calls);
    }
  }

  /** Takes the milliseconds that a cell gets in each round, and a pattern for the cells to time. */
  public static void main(String[] args) throws Exception {
    long nanos = TimeUnit.MILLISECONDS.toNanos(Long.parseLong(args[0]));
    Pattern only = Pattern.compile(args[1]);
    try (Breadth breadth = new Breadth()) {
      List<Cell> cells =
          breadth.cells(SIZES).stream()
              .filter(cell -> only.matcher(cell.workload()).find())
              .toList();
      List<Cell> small = breadth.cells(SIZES.subList(0, 2));
      // So that what starts on the current scheduler stays on this thread, as the peers' work does.
      Schedulers.within(
              Workload.SAME_THREAD,
              () -> {
                pollute(small);
                return best(cells, nanos);
              })
          .forEach(figure -> System.out.println(figure.line()));
    }
  }

  /** Runs every row, so that the JIT has the same profile whichever are then timed. */
  private static void pollute(List<Cell> cells) throws Exception {
    for (int round = 0; round < ROUNDS; round++) {
      for (Cell cell : cells) {
        var unused = cell.time(POLLUTION_NANOS);
      }
    }
  }

  private static Collection<Measurement> best(List<Cell> cells, long nanos) throws Exception {
    for (Cell cell : cells) {
      cell.check();
    }
    Map<Cell, Measurement> best = new LinkedHashMap<>();
    for (int round = 0; round < ROUNDS; round++) {
      for (Cell cell : cells) {
        int factor = cell.row().shape == Row.Shape.SCENARIO ? SCENARIO_TIME_FACTOR : 1;
        best.merge(cell, cell.time(nanos * factor), (a, b) -> a.value() <= b.value() ? a : b);
      }
    }
    return best.values();
  }

  List<Cell> cells(List<Integer> sizes) {
    Map<String, Inputs> single = new LinkedHashMap<>();
    Map<String, Inputs> sized = new LinkedHashMap<>();
    for (boolean pending : List.of(false, true)) {
      String kind = pending ? ": pending" : ": settled";
      single.put(kind, new Inputs(pending, 0));
      sizes.forEach(size -> sized.put(kind + " " + size, new Inputs(pending, size)));
    }
    List<Cell> cells = new ArrayList<>();
    for (Row row : rows) {
      Map<String, Inputs> kinds =
          switch (row.shape) {
            case SCENARIO -> Map.of("", new Inputs(false, 0));
            case SINGLE -> single;
            case SIZED -> sized;
          };
      kinds.forEach(
          (kind, inputs) ->
              row.calls.forEach(
                  (library, call) ->
                      cells.add(new Cell(row.name + kind, library, call, inputs, row))));
    }
    return cells;
  }

  private static long allocatedBytes() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    return Arrays.stream(threads.getThreadAllocatedBytes(threads.getAllThreadIds())).sum();
  }

  @Override
  public void close() {
    pool.shutdownNow();
    blockingThreads.shutdownNow();
  }
}
