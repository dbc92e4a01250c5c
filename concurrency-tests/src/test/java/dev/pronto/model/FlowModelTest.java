package dev.pronto.model;

import static dev.pronto.model.Model.explore;
import static dev.pronto.model.Probes.resultOf;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.pronto.Either;
import dev.pronto.model.Probes.Box;
import dev.pronto.stream.AsyncStream;
import java.util.List;
import java.util.concurrent.Flow;
import org.junit.jupiter.api.Test;

/** A subscriber's and a publisher's threads against the run of a stream. */
class FlowModelTest {
  @Test
  void requestsFromTwoThreadsAreBothServedInOrder() {
    explore(
        model -> {
          var subscriber = new Recorder();
          AsyncStream.fromIterable(List.of(1, 2, 3)).toPublisher().subscribe(subscriber);
          model.thread(() -> subscriber.subscription.request(1));
          model.thread(() -> subscriber.subscription.request(1));
          model.then(() -> assertEquals("12", subscriber.signals));
        });
  }

  @Test
  void anElementThatComesJustBeforeTheEndIsKept() {
    explore(
        model -> {
          var subscriber = new Box<Flow.Subscriber<? super Integer>>();
          var run =
              AsyncStream.<Void, Integer>fromPublisher(
                      offered -> {
                        subscriber.value = offered;
                        offered.onSubscribe(
                            new Flow.Subscription() {
                              @Override
                              public void request(long n) {}

                              @Override
                              public void cancel() {}
                            });
                      },
                      4)
                  .runCollect()
                  .start();
          model.thread(
              () -> {
                subscriber.value.onNext(1);
                subscriber.value.onNext(2);
                subscriber.value.onComplete();
              });
          model.thread(model::drain);
          model.then(() -> assertEquals(new Either.Right<>(List.of(1, 2)), resultOf(run)));
        });
  }

  /** Its fields are plain, so signals that overlap are a data race. */
  private static final class Recorder implements Flow.Subscriber<Integer> {
    Flow.Subscription subscription;
    String signals = "";

    @Override
    public void onSubscribe(Flow.Subscription offered) {
      subscription = offered;
    }

    @Override
    public void onNext(Integer item) {
      signals += item;
    }

    @Override
    public void onError(Throwable failure) {
      signals += failure;
    }

    @Override
    public void onComplete() {
      signals += ".";
    }
  }
}
