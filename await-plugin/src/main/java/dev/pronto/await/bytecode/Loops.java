package dev.pronto.await.bytecode;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The loops of a method. They are found from back edges, exception edges included, and not from
 * backward jumps, because compilers lay loops out differently.
 */
final class Loops {
  private final Map<Integer, BitSet> bodyByHeader = new TreeMap<>();

  Loops(ControlFlow flow) {
    // A depth-first search, in which an edge to a node on the current path closes a loop.
    var path = new ArrayDeque<>(List.of(0));
    var onPath = new BitSet();
    var edgesTaken = new int[flow.size()];
    while (!path.isEmpty()) {
      int from = path.element();
      onPath.set(from);
      if (edgesTaken[from] == flow.successors(from).size()) {
        onPath.clear(path.pop());
        continue;
      }
      int to = flow.successors(from).get(edgesTaken[from]++);
      if (onPath.get(to)) {
        var body = bodyByHeader.computeIfAbsent(to, unused -> new BitSet());
        body.set(to);
        body.or(ControlFlow.reach(from, to, flow::predecessors));
      } else {
        path.push(to);
      }
    }
  }

  /** The headers of the loops around an instruction, outermost first. */
  List<Integer> headersAround(int index) {
    return bodyByHeader.entrySet().stream()
        .filter(loop -> loop.getValue().get(index))
        .sorted(Comparator.comparingInt(loop -> -loop.getValue().cardinality()))
        .map(Map.Entry::getKey)
        .toList();
  }
}
