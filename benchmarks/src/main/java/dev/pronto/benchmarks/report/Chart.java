package dev.pronto.benchmarks.report;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Draws speed-ups as bars on a logarithmic scale: gains to the right of 1, losses to the left. */
final class Chart {
  /** One bar of each row. NaN is no bar. */
  record Series(String label, String colour, Function<String, Double> speedUp) {}

  record Panel(String title, List<String> workloads, List<Series> series) {}

  private static final int WIDTH = 760;
  private static final int MARGIN = 16;
  private static final int AXIS = 470;
  private static final int PER_DOUBLING = 48;
  private static final int DOUBLINGS = 4;
  private static final int BAR = 12;
  private static final int ROW_GAP = 8;

  private final StringBuilder shapes = new StringBuilder();
  private int y = MARGIN;

  private Chart() {}

  static String of(List<Panel> panels) {
    Chart chart = new Chart();
    panels.forEach(chart::draw);
    return "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 "
        + WIDTH
        + " "
        + chart.y
        + "\" width=\""
        + WIDTH
        + "\" height=\""
        + chart.y
        + "\" font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\" role=\"img\">\n"
        + "<title>How many times as fast as its peers Pronto is</title>\n"
        + "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
        + chart.shapes
        + "</svg>\n";
  }

  private void draw(Panel panel) {
    y += BAR;
    text(MARGIN, y, "font-size=\"14\" font-weight=\"bold\"", panel.title());
    y += 20;
    int x = MARGIN;
    for (Series series : panel.series()) {
      rect(x, y - 10, BAR, BAR, series.colour());
      text(x + BAR + 5, y, "", series.label());
      x += 240;
    }
    y += 24;
    drawScale(panel.workloads().size() * (panel.series().size() * BAR + ROW_GAP));
    y += ROW_GAP;
    for (String workload : panel.workloads()) {
      text(MARGIN, y + panel.series().size() * BAR / 2 + 4, "", Words.label(workload));
      panel.series().forEach(series -> drawBar(series.speedUp().apply(workload), series.colour()));
      y += ROW_GAP;
    }
    y += MARGIN;
  }

  private void drawScale(int height) {
    for (int power = -DOUBLINGS; power <= DOUBLINGS; power++) {
      int x = AXIS + power * PER_DOUBLING;
      String label = power < 0 ? "1/" + (1 << -power) : (1 << power) + "×";
      text(x, y, "text-anchor=\"middle\" fill=\"#666\"", power == 0 ? "level" : label);
      rect(x, y + 4, 1, height, power == 0 ? "#222" : "#e4e4e4");
    }
  }

  private void drawBar(double speedUp, String colour) {
    if (!Double.isNaN(speedUp)) {
      // A bar that would leave the scale ends just past it; its label has the figure.
      double doublings = Math.min(Math.abs(Math.log(speedUp) / Math.log(2)), DOUBLINGS + 0.25);
      int length = (int) Math.round(doublings * PER_DOUBLING);
      boolean gain = speedUp >= 1;
      rect(gain ? AXIS + 1 : AXIS - length, y, length, BAR - 1, colour);
      text(
          gain ? AXIS + length + 5 : AXIS - length - 4,
          y + BAR - 3,
          "font-size=\"10\"" + (gain ? "" : " text-anchor=\"end\""),
          Words.ratio(speedUp));
    }
    y += BAR;
  }

  private void rect(int x, int top, int width, int height, String colour) {
    shapes.append(
        String.format(
            Locale.ROOT,
            "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>\n",
            x,
            top,
            width,
            height,
            colour));
  }

  private void text(int x, int baseline, String style, String text) {
    shapes.append(
        String.format(
            Locale.ROOT,
            "<text x=\"%d\" y=\"%d\" %s>%s</text>\n",
            x,
            baseline,
            style,
            text.replace("&", "&amp;").replace("<", "&lt;")));
  }
}
