package dev.pronto.parity;

import static dev.pronto.harness.Engine.CHROMIUM;
import static dev.pronto.harness.Engine.FIREFOX;
import static dev.pronto.harness.Engine.NODE;
import static dev.pronto.parity.JsValues.describeError;
import static dev.pronto.parity.JsValues.endingOf;
import static dev.pronto.parity.JsValues.same;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Running;
import dev.pronto.harness.Later;
import dev.pronto.harness.ParityTest;
import dev.pronto.js.JsAsync;
import dev.pronto.js.JsException;
import dev.pronto.parity.JsValues.Deferred;
import dev.pronto.testing.TestScheduler;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSArray;
import org.teavm.jso.core.JSNumber;
import org.teavm.jso.core.JSObjects;
import org.teavm.jso.core.JSPromise;
import org.teavm.jso.core.JSString;
import org.teavm.jso.core.JSUndefined;

/** Rules 15 and 24, for promises. */
class PromiseBridgeTest {
  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void valuesCrossBothWays(Later later) {
    Async<JSNumber> length =
        JsAsync.fromPromise(JSPromise.resolve(JSString.valueOf("four")))
            .map(text -> JSNumber.valueOf(text.stringValue().length()));

    later.await(
        endingOf(JsAsync.toPromise(length))
            .tap(end -> Async.run(() -> assertTrue(same(JSNumber.valueOf(4), end.getValue())))));
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void nullAndUndefinedStayApart(Later later) {
    JSPromise<JSObject> nothing = JsAsync.toPromise(Async.<JSObject>succeed(null));
    JSPromise<JSUndefined> undefined =
        JsAsync.toPromise(Async.yieldNow().as(JSUndefined.instance()));

    later.await(JsAsync.fromPromise(nothing).tap(value -> Async.run(() -> assertNull(value))));
    later.await(
        endingOf(JsAsync.toPromise(JsAsync.fromPromise(undefined)))
            .tap(
                end ->
                    Async.run(
                        () -> {
                          assertEquals("fulfilled", end.getStatus());
                          assertEquals("undefined", JSObjects.typeOf(end.getValue()));
                        })));
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void anyThenableCanBeImported(Later later) {
    JSString value = JSString.valueOf("a");

    later.await(
        JsAsync.fromPromise(JsValues.thenable(value))
            .tap(got -> Async.run(() -> assertTrue(same(value, got)))));
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void anyRejectionReasonSurvivesARoundTrip(Later later) {
    JSArray<JSObject> reasons = JsValues.reasons();
    for (int i = 0; i < reasons.getLength(); i++) {
      JSObject reason = reasons.get(i);
      Async<JSObject> imported = JsAsync.fromPromise(JsValues.rejected(reason));
      later.await(rejectsWith(reason, imported.map(value -> value), i));
      later.await(
          failureOf(imported)
              .tap(
                  failure ->
                      Async.run(() -> assertTrue(same(reason, ((JsException) failure).reason())))));
    }
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void anythingThrownInAStepFailsItsRunAfterCleanup(Later later) {
    JSArray<JSObject> reasons = JsValues.reasons();
    List<Integer> cleaned = new ArrayList<>();
    for (int i = 0; i < reasons.getLength(); i++) {
      int index = i;
      JSObject thrown = reasons.get(i);
      Async<JSObject> step =
          Async.yieldNow()
              .<JSObject>map(again -> JsValues.raise(thrown))
              .ensuring(() -> Async.run(() -> cleaned.add(index)));
      later.await(rejectsWith(thrown, step, i));
      later.await(rejectsWith(thrown, JsAsync.fromAbortable(signal -> JsValues.raise(thrown)), i));
    }

    later.await(
        Async.defer(() -> Async.run(() -> assertEquals(reasons.getLength(), cleaned.size()))));
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void aRejectionSaysWhatItWas(Later later) {
    later.await(
        failureOf(JsAsync.fromPromise(JsValues.rejected(JsValues.reasons().get(0))))
            .tap(
                failure ->
                    Async.run(() -> assertEquals("TypeError: error", failure.getMessage()))));
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void aJavaFailureIsAnErrorAndComesBackAsItself(Later later) {
    var failure = new IOException("disk");
    Async<JSObject> settled = Async.fail(failure);
    for (Async<JSObject> work : List.of(settled, Async.yieldNow().andThen(settled))) {
      JSPromise<JSObject> promise = JsAsync.toPromise(work);
      later.await(errorIs("Error: disk", promise));
      later.await(
          failureOf(JsAsync.fromPromise(promise))
              .tap(back -> Async.run(() -> assertSame(failure, back))));
    }
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void aTimeoutRejectsWithATimeoutError(Later later) {
    later.await(
        errorIs(
            "TimeoutError: ", JsAsync.toPromise(Async.<JSObject>never().timeout(Duration.ZERO))));
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void cancelledWorkRejectsWithAnAbortError(Later later) {
    Running<JSObject> work = Async.<JSObject>never().start();
    later.await(errorIs("AbortError: ", JsAsync.toPromise(work)));
    work.cancel();

    later.await(Async.defer(() -> errorIs("AbortError: ", JsAsync.toPromise(work))));
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void aSettledValueIsExportedWithoutARun(Later later) {
    try (var neverAdvanced = new TestScheduler()) {
      JSString value = JSString.valueOf("a");
      var exported = new ArrayList<JSPromise<JSString>>();
      neverAdvanced.start(
          () -> Async.run(() -> exported.add(JsAsync.toPromise(Async.succeed(value)))));

      later.await(
          endingOf(exported.get(0))
              .tap(end -> Async.run(() -> assertTrue(same(value, end.getValue())))));
    }
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void aPromiseImportedForEachOfManyRacesKeepsOneCallback(Later later) {
    Deferred signal = JsValues.deferred();
    try (var scheduler = new TestScheduler()) {
      for (int i = 0; i < 100_000; i++) {
        var job = new Completer<String>();
        var race =
            scheduler.start(() -> Async.select(JsAsync.fromPromise(signal.getPromise()), job));
        scheduler.runUntilIdle();
        assertFalse(race.isSettled());
        job.succeed("done");
        scheduler.runUntilIdle();
        assertEquals(Running.State.SUCCEEDED, race.state());
      }
    }

    assertEquals(1, signal.getCallbacks());
    signal.resolve(JSString.valueOf("stop"));
    later.await(JsAsync.fromPromise(signal.getPromise()));
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void aMissingPromiseIsRefused() {
    assertThrows(NullPointerException.class, () -> JsAsync.fromPromise(null));
    assertThrows(NullPointerException.class, () -> JsAsync.fromAbortable(null));
    assertThrows(NullPointerException.class, () -> JsAsync.toPromise(null));
    assertThrows(NullPointerException.class, () -> JsAsync.toPromise(null, null));
    Async<JSObject> noPromise = JsAsync.fromAbortable(signal -> null);
    assertThrows(NullPointerException.class, () -> noPromise.block());
  }

  private static Async<?> rejectsWith(JSObject reason, Async<JSObject> work, int index) {
    return endingOf(JsAsync.toPromise(work))
        .tap(
            end ->
                Async.run(
                    () -> {
                      assertEquals("rejected", end.getStatus());
                      assertTrue(same(reason, end.getReason()), "reason " + index);
                    }));
  }

  private static Async<?> errorIs(String prefix, JSPromise<JSObject> promise) {
    return endingOf(promise)
        .map(end -> describeError(end.getReason()))
        .tap(error -> Async.run(() -> assertTrue(error.startsWith(prefix), error)));
  }

  private static Async<Throwable> failureOf(Async<?> work) {
    return work.foldCause(failure -> failure, value -> new AssertionError("It succeeded"));
  }
}
