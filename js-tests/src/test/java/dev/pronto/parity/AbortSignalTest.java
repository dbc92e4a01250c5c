package dev.pronto.parity;

import static dev.pronto.harness.Engine.CHROMIUM;
import static dev.pronto.harness.Engine.FIREFOX;
import static dev.pronto.harness.Engine.NODE;
import static dev.pronto.parity.JsValues.endingOf;
import static dev.pronto.parity.JsValues.same;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Each;
import dev.pronto.TimedOutException;
import dev.pronto.function.Action;
import dev.pronto.harness.Later;
import dev.pronto.harness.ParityTest;
import dev.pronto.js.AbortSignal;
import dev.pronto.js.JsAsync;
import dev.pronto.js.JsException;
import dev.pronto.parity.JsValues.Controller;
import dev.pronto.parity.JsValues.Deferred;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSPromise;
import org.teavm.jso.core.JSString;
import org.teavm.jso.core.JSUndefined;

/** Rule 24, for cancellation into and out of JavaScript. */
class AbortSignalTest {
  private final List<AbortSignal> innerSignals = new ArrayList<>();

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void aTimeoutAbortsTheSignalAndHidesTheAbortError(Later later) {
    Async<JSObject> request = request(JsValues.deferred());
    assertFalse(innerSignals.get(0).isAborted());

    later.await(
        request
            .timeout(Duration.ZERO)
            .foldCause(failure -> failure, value -> new AssertionError("It succeeded"))
            .tap(
                failure ->
                    Async.run(
                        () -> {
                          assertTrue(failure instanceof TimedOutException);
                          assertEquals(0, failure.getSuppressed().length);
                          assertTrue(innerSignals.get(0).isAborted());
                        })));
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void aPromiseThatIgnoresItsSignalIsNotWaitedFor(Later later) {
    later.await(
        JsAsync.fromAbortable(signal -> JsValues.deferred().getPromise())
            .timeout(Duration.ZERO)
            .catching(TimedOutException.class, timedOut -> Async.succeed(null)));
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void aRequestThatFinishesIsNotAborted(Later later) {
    Deferred response = JsValues.deferred();
    Async<JSObject> request = request(response);
    response.resolve(text("body"));

    later.await(request.timeout(Duration.ofHours(1)));
    later.await(then(() -> assertFalse(innerSignals.get(0).isAborted())));
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void abortingBeforeTheCallStartsNothing(Later later) {
    Controller controller = JsValues.controller();
    controller.abort(text("early"));

    later.await(rejectsWith(text("early"), exportRequest(controller)));
    assertEquals(0, innerSignals.size());
    assertEquals(0, controller.getAdded());
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void abortingOnTheNextLineAbortsTheRequest(Later later) {
    Controller controller = JsValues.controller();
    JSPromise<JSObject> promise = exportRequest(controller);
    controller.abort(text("next line"));

    later.await(rejectsWith(text("next line"), promise));
    later.await(then(() -> assertTrue(innerSignals.get(0).isAborted())));
    later.await(then(() -> assertEquals(0, controller.getListening())));
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void abortingWhileTheWorkIsBeingMadeIsNotMissed(Later later) {
    Controller controller = JsValues.controller();
    JSPromise<JSObject> promise =
        JsAsync.toPromise(
            controller.getSignal(),
            () -> {
              controller.abort();
              return request(JsValues.deferred());
            });

    later.await(rejectsWith(controller.getSignal().getReason(), promise));
    later.await(then(() -> assertTrue(innerSignals.get(0).isAborted())));
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void anAbortedPromiseRejectsOnlyAfterCleanup(Later later) {
    Controller controller = JsValues.controller();
    List<String> log = new ArrayList<>();
    Async<?> cleanup = Async.sleep(Duration.ofMillis(1)).andThen(then(() -> log.add("cleaned")));
    JSPromise<JSObject> promise =
        JsAsync.toPromise(
            controller.getSignal(), () -> request(JsValues.deferred()).ensuring(() -> cleanup));

    later.await(Async.yieldNow().andThen(then(() -> controller.abort(text("midway")))));
    later.await(rejectsWith(text("midway"), promise));
    later.await(then(() -> assertEquals(List.of("cleaned"), log)));
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void workThatFinishesDespiteTheAbortKeepsItsValue(Later later) {
    Controller controller = JsValues.controller();
    var commit = new Completer<JSObject>();
    JSPromise<JSObject> promise =
        JsAsync.toPromise(controller.getSignal(), () -> commit.uncancelable());
    controller.abort();
    commit.succeed(text("saved"));

    later.await(
        JsAsync.fromPromise(promise)
            .tap(value -> Async.run(() -> assertTrue(same(text("saved"), value)))));
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void aThousandCallsLeaveNoListenerOnTheSignal(Later later) {
    Controller controller = JsValues.controller();
    AbortSignal signal = controller.getSignal();
    Async<JSObject> value = Async.succeed(text("ok"));
    Async<JSObject> failure = Async.fail(new JsException(text("no")));

    for (Async<JSObject> ending : List.of(value, failure)) {
      later.await(
          Each.forEach(
              Collections.nCopies(1000, ending),
              end -> endingOf(JsAsync.toPromise(signal, () -> Async.defer(() -> end)))));
    }
    later.await(endingOf(JsAsync.toPromise(signal, () -> value)));
    later.await(then(() -> assertEquals(2000, controller.getAdded())));
    later.await(then(() -> assertEquals(0, controller.getListening())));
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void theSignalMayBeLeftOut(Later later) {
    JSObject undefined = JSUndefined.instance();

    later.await(JsAsync.fromPromise(JsAsync.toPromise(null, () -> Async.yieldNow().as(text("a")))));
    later.await(
        JsAsync.fromPromise(
            JsAsync.toPromise((AbortSignal) undefined, () -> Async.yieldNow().as(text("b")))));
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void aThrowWhileMakingTheWorkRejects(Later later) {
    JSPromise<JSObject> promise =
        JsAsync.toPromise(null, () -> JsAsync.fromPromise(JsValues.raise(text("thrown"))));

    later.await(rejectsWith(text("thrown"), promise));
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void aControllerInPlaceOfItsSignalIsRefused() {
    JSObject controller = JsValues.controller();

    var refused =
        assertThrows(
            IllegalArgumentException.class,
            () -> JsAsync.toPromise((AbortSignal) controller, () -> request(JsValues.deferred())));
    assertTrue(refused.getMessage().contains("signal property"));
    assertEquals(0, innerSignals.size());
  }

  private JSPromise<JSObject> exportRequest(Controller controller) {
    return JsAsync.toPromise(controller.getSignal(), () -> request(JsValues.deferred()));
  }

  /** Like fetch, it rejects when it is aborted. */
  private Async<JSObject> request(Deferred response) {
    return JsAsync.fromAbortable(
        signal -> {
          innerSignals.add(signal);
          signal.addEventListener("abort", event -> response.reject(signal.getReason()));
          return response.getPromise();
        });
  }

  private static Async<?> rejectsWith(JSObject reason, JSPromise<JSObject> promise) {
    return endingOf(promise).tap(end -> Async.run(() -> assertTrue(same(reason, end.getReason()))));
  }

  private static Async<Void> then(Action check) {
    return Async.defer(() -> Async.run(check));
  }

  private static JSString text(String text) {
    return JSString.valueOf(text);
  }
}
