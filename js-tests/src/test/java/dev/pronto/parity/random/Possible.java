package dev.pronto.parity.random;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A second reference interpreter, for runs whose timing is not known: whether a program could have
 * a result under some order of events, leaving aside that it may be stopped.
 */
final class Possible {
  /** Stands for every list that is no part of the result in question. There can be millions. */
  private static final String OTHER_LIST = "[?]";

  private final String wanted;

  private Possible(String wanted) {
    this.wanted = wanted;
  }

  static boolean allows(Program program, String result) {
    return new Possible(result).results(program, Set.of(Model.NOTHING_SHARED)).contains(result);
  }

  private Set<String> results(Program p, Set<String> shared) {
    if (p.op().shares()) {
      Set<String> value = results(p.part(0), shared);
      return results(
          p.part(1), p.op() == Op.SHARE ? union(value, Set.of(Results.CANCELLATION)) : value);
    }
    List<Set<String>> parts = p.parts().stream().map(part -> results(part, shared)).toList();
    Set<String> first = parts.isEmpty() ? Set.of() : parts.get(0);
    Set<String> any = parts.stream().reduce(Set.of(), Possible::union);
    Set<String> failure = Set.of(Results.failure(p));
    boolean allMayFail =
        parts.stream().allMatch(part -> part.stream().anyMatch(Results::isFailure));
    return switch (p.op()) {
      case SUCCEED, SLEEP, YIELD, CALLBACK, POLL, BODY -> Set.of(Results.value(p));
      case FAIL, SLEEP_AND_FAIL -> failure;
      case SHARED -> shared;
      case DEFER, UNCANCELABLE, ENSURING, ON_CANCEL -> first;
      case TIMEOUT -> union(first, Set.of(Results.TIMED_OUT));
      case MAP -> onValue(first, v -> Set.of(Results.mapped(v)));
      case THROW -> onValue(first, v -> failure);
      case RECOVER -> onFailure(first, e -> Set.of(Results.mapped(e)));
      case MAP_ERROR -> onFailure(first, e -> failure);
      case FLAT_MAP, AND_THEN -> onValue(first, v -> parts.get(1));
      case TAP, AND_ALSO -> keeping(first, parts.get(1));
      case CATCH_ALL, AWAIT_CATCH, RETRY -> onFailure(first, e -> parts.get(1));
      case USING -> onValue(first, v -> keeping(parts.get(1), parts.get(2)));
      case AWAIT_FINALLY -> onValue(parts.get(1), v -> first);
      case ITERATE, EACH, AWAIT_LOOP -> lists(parts, List.of(), true);
      case ZIP, COLLECT_ALL, MAP_PAR, MUTEX, CHANNEL ->
          union(lists(parts, List.of(), true), onValue(any, v -> Set.of()));
      case SCOPED ->
          union(keeping(keeping(first, parts.get(1)), parts.get(2)), onValue(any, v -> Set.of()));
      case JOIN_ALL -> lists(parts, List.of(), false);
      case SELECT, FIRST_OF, SELECTOR, RACE, RACE_FIRST -> any;
      case FIRST_SUCCESS_OF, ANY_FIRST -> allMayFail ? any : onFailure(any, e -> Set.of());
      case ANY -> onFailure(any, e -> allMayFail ? failure : Set.of());
      case SHARE, SHARE_STARTED -> throw new AssertionError(p.op());
    };
  }

  /** The lists that take one result from each part in turn. */
  private Set<String> lists(List<Set<String>> parts, List<String> taken, boolean failFast) {
    if (taken.size() == parts.size()) {
      return Set.of(wanted.contains(taken.toString()) ? taken.toString() : OTHER_LIST);
    }
    return replacing(
        parts.get(taken.size()),
        result -> !failFast || Results.isValue(result),
        result ->
            lists(parts, Stream.concat(taken.stream(), Stream.of(result)).toList(), failFast));
  }

  private static Set<String> keeping(Set<String> first, Set<String> second) {
    return onValue(first, v -> onValue(second, dropped -> Set.of(v)));
  }

  private static Set<String> onValue(Set<String> results, Function<String, Set<String>> next) {
    return replacing(results, Results::isValue, next);
  }

  private static Set<String> onFailure(Set<String> results, Function<String, Set<String>> next) {
    return replacing(results, Results::isFailure, next);
  }

  private static Set<String> replacing(
      Set<String> results, Predicate<String> applies, Function<String, Set<String>> next) {
    Set<String> replaced = new HashSet<>();
    results.forEach(
        result -> replaced.addAll(applies.test(result) ? next.apply(result) : Set.of(result)));
    return replaced;
  }

  private static Set<String> union(Set<String> a, Set<String> b) {
    Set<String> both = new HashSet<>(a);
    both.addAll(b);
    return both;
  }
}
