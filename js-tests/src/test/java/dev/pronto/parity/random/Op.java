package dev.pronto.parity.random;

/** The operators that random programs are made of. {@link Execution} says what each one calls. */
enum Op {
  SUCCEED(0),
  FAIL(0),
  SLEEP(0),
  SLEEP_AND_FAIL(0),
  YIELD(0),
  CALLBACK(0),
  POLL(0),
  BODY(0),
  /** The value of the nearest enclosing {@link #SHARE} or {@link #SHARE_STARTED}. */
  SHARED(0),

  MAP(1),
  THROW(1),
  RECOVER(1),
  MAP_ERROR(1),
  DEFER(1),
  UNCANCELABLE(1),
  TIMEOUT(1),

  FLAT_MAP(2),
  TAP(2),
  CATCH_ALL(2),
  AND_THEN(2),
  AND_ALSO(2),
  ENSURING(2),
  ON_CANCEL(2),
  USING(3),

  AWAIT_LOOP(2),
  AWAIT_CATCH(2),
  AWAIT_FINALLY(2),

  RETRY(2),
  ITERATE(2),
  EACH(2),

  ZIP(2),
  COLLECT_ALL(3),
  SELECT(2),
  FIRST_OF(3),
  FIRST_SUCCESS_OF(2),

  MAP_PAR(3),
  SCOPED(3),
  SELECTOR(2),
  JOIN_ALL(2),
  RACE(2),
  ANY(2),
  RACE_FIRST(2),
  ANY_FIRST(2),

  /** A zip whose parts take turns with one permit. */
  MUTEX(2),
  /** A zip whose parts hand their values over through one channel. */
  CHANNEL(2),

  /**
   * Makes its first part available, not yet driven, to the {@link #SHARED} leaves of its second.
   */
  SHARE(2),
  /** The same with a started handle, which is cancelled and joined at the end. */
  SHARE_STARTED(2);

  final int parts;

  Op(int parts) {
    this.parts = parts;
  }

  boolean isLoop() {
    return this == RETRY || this == ITERATE || this == EACH;
  }

  /** Whether the contract leaves open the order in which its parts take their first step. */
  boolean startsItsParts() {
    return compareTo(MAP_PAR) >= 0 && compareTo(ANY_FIRST) <= 0;
  }

  boolean shares() {
    return this == SHARE || this == SHARE_STARTED;
  }
}
