package dev.pronto.benchmarks.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.benchmarks.Measurement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  private static Results results(String part, Measurement... figures) {
    return new Results(part, "JDK 17", "a machine", false, List.of(figures));
  }

  @Test
  void theSpeedUpIsOverTheBestPeerAndIsNeverRoundedUp() {
    String table =
        Tables.of(
            results(
                "jvm",
                new Measurement("Ready10", "plain", 1),
                new Measurement("Ready10", "completableFuture", 5000),
                new Measurement("Ready10", "guava", 199.9),
                new Measurement("Ready10", "pronto", 100, 16)));
    assertTrue(
        table.contains("| 10 steps, settled | 1.9× | 100 ns (16 B) | 1 ns | 5 µs | 200 ns |"),
        table);
  }

  @Test
  void theRankingBeginsWithTheWorstLoss() {
    String table =
        Tables.rankings(
            results(
                "breadth",
                new Measurement("map: settled", "pronto", 10),
                new Measurement("map: settled", "reactor", 20),
                new Measurement("zip: pending", "pronto", 40),
                new Measurement("zip: pending", "reactor", 10)));
    assertTrue(table.contains("--:|\n| zip: pending | 0.25× | 40 ns | Reactor 10 ns |"), table);
  }

  @Test
  void onlyACostThatOutgrowsItsInputIsFlagged() {
    Results results =
        results(
            "breadth",
            new Measurement("linear: pending 1000", "pronto", 1e3),
            new Measurement("linear: pending 100000", "pronto", 2e5),
            new Measurement("quadratic: pending 1000", "pronto", 1e3),
            new Measurement("quadratic: pending 100000", "pronto", 1e7));
    assertEquals(
        List.of("quadratic: pending 100000 (100× per item)"), Tables.growing(results.contests()));
  }

  @Test
  void fillingAPageChangesOnlyWhatLiesBetweenItsMarkers(@TempDir Path directory)
      throws IOException {
    Path page =
        Files.writeString(
            directory.resolve("page.md"), "a\n<!-- jvm: begin -->\nold\n<!-- jvm: end -->\nb\n");
    Manual.fill(page, "jvm", "new");
    assertEquals("a\n<!-- jvm: begin -->\n\nnew\n\n<!-- jvm: end -->\nb\n", Files.readString(page));
    assertThrows(IllegalStateException.class, () -> Manual.fill(page, "node", "new"));
  }

  @Test
  void aTargetIsMissedByAnyMargin() {
    for (double peer : List.of(199.9, 200.0)) {
      String table =
          Tables.of(
              results(
                  "jvm",
                  new Measurement("Pending1", "pronto", 100),
                  new Measurement("Pending1", "vertx", peer)));
      assertTrue(table.contains(peer < 200 ? "| 2×: **missed** |" : "| 2×: met |"), table);
    }
  }

  @Test
  void aRerunReplacesWholeWorkloadsAndKeepsTheRest(@TempDir Path directory) throws IOException {
    Measurement kept = new Measurement("Timeout", "pronto", 3);
    Measurement again = new Measurement("Ready10", "pronto", 4);
    results(
            "jvm",
            new Measurement("Ready10", "pronto", 1),
            new Measurement("Ready10", "guava", 2),
            kept)
        .saveIn(directory);
    Results rerun = new Results("jvm", "JDK 17", "a machine", true, List.of(again));
    rerun.savedIn(directory).updatedBy(rerun).saveIn(directory);
    assertEquals(
        List.of(new Results("jvm", "JDK 17", "a machine", true, List.of(again, kept))),
        Results.allIn(directory));
  }

  @Test
  void figuresFromTwoMachinesAreNotMerged(@TempDir Path directory) throws IOException {
    results("jvm").saveIn(directory);
    Results elsewhere = new Results("jvm", "JDK 17", "another", false, List.of());
    assertThrows(IllegalArgumentException.class, () -> elsewhere.savedIn(directory));
  }

  @Test
  void aMistypedPartIsRefusedBeforeAnythingRuns() {
    assertThrows(IllegalArgumentException.class, () -> Settings.parse(List.of("jvm", "nodes")));
  }
}
