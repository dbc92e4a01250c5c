package dev.pronto.explorer;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * One instruction that touches memory which threads may share.
 *
 * @param field the field's class and name; empty if the object is itself the variable
 * @param description what it does and where, for a trace
 */
record Site(Kind kind, String field, String description) {
  /** Instrumented code names a site by its place here. */
  private static final List<Site> ALL = new CopyOnWriteArrayList<>();

  enum Kind {
    PLAIN_READ,
    PLAIN_WRITE,
    /** Of a plain field that is read without ordering by design. It orders nothing. */
    RACY,
    ACQUIRE,
    RELEASE,
    ACQUIRE_AND_RELEASE;

    boolean isPlain() {
      return this == PLAIN_READ || this == PLAIN_WRITE;
    }
  }

  static synchronized int register(Kind kind, String field, String description) {
    ALL.add(new Site(kind, field, description));
    return ALL.size() - 1;
  }

  static Site numbered(int number) {
    return ALL.get(number);
  }
}
