package dev.pronto.examples.search.jvm;

import dev.pronto.Async;
import dev.pronto.Running;
import dev.pronto.function.Fn;
import dev.pronto.jvm.JvmAsync;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.lang.System.Logger.Level;

/**
 * A loopback HTTP server on one thread, whose handlers return an {@link Async} that is cancelled if
 * the client hangs up. It is built on Vert.x because the JDK's server does not report a hang-up.
 */
public final class WebServer implements AutoCloseable {
  private static final String HOST = "127.0.0.1";

  /** What to send back. */
  record Answer(int status, String type, String body) {
    static final Answer NOT_FOUND = text(404, "There is nothing at this address.\n");

    static Answer text(int status, String body) {
      return new Answer(status, "text/plain", body);
    }
  }

  private final Vertx vertx =
      Vertx.vertx(
          new VertxOptions()
              .setEventLoopPoolSize(1)
              .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false)));
  private final int port;

  /** Starts listening on {@code port}, or on any free one if that is 0. */
  WebServer(int port, Fn<HttpServerRequest, Async<Answer>> handler) {
    var server =
        vertx
            .createHttpServer(new HttpServerOptions().setHttp2ClearTextEnabled(false))
            .requestHandler(request -> serve(request, handler));
    try {
      var listening = server.listen(port, HOST).toCompletionStage();
      this.port = JvmAsync.fromCompletionStage(listening).block().actualPort();
    } catch (Exception e) {
      close();
      throw new IllegalStateException("Cannot listen on port " + port + ". Choose another.", e);
    }
  }

  /** Returns the server's address, without a final slash. */
  public String origin() {
    return "http://" + HOST + ":" + port;
  }

  private static void serve(
      HttpServerRequest request, Fn<HttpServerRequest, Async<Answer>> handler) {
    HttpServerResponse response = request.response();
    Async<?> reply =
        Async.async(
            () -> {
              Answer answer;
              try {
                answer = handler.apply(request).await();
              } catch (IllegalArgumentException e) {
                answer = Answer.text(400, "The request is malformed: " + e.getMessage() + "\n");
              } catch (Exception e) {
                System.getLogger("search").log(Level.ERROR, "A request failed", e);
                answer = Answer.text(500, "The server failed.\n");
              }
              return response
                  .setStatusCode(answer.status())
                  .putHeader("Content-Type", answer.type() + "; charset=utf-8")
                  .putHeader("Cache-Control", "no-store")
                  .end(answer.body());
            });
    if (!reply.isSettled()) {
      Running<?> replying = reply.start();
      request.connection().closeHandler(closed -> replying.cancel());
    }
  }

  @Override
  public void close() {
    JvmAsync.fromCompletionStage(vertx.close().toCompletionStage()).block();
  }
}
