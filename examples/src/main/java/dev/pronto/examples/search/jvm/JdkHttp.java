package dev.pronto.examples.search.jvm;

import dev.pronto.Async;
import dev.pronto.examples.search.Http;
import dev.pronto.jvm.JvmAsync;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.concurrent.ForkJoinPool;

/** HTTP on the JDK's client. */
public final class JdkHttp implements Http {
  // Left to itself the client starts a thread whenever all of its own are busy.
  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .executor(ForkJoinPool.commonPool())
          .build();

  // region: search-http-client
  @Override
  public Async<Reply> get(String url) {
    HttpRequest request = HttpRequest.newBuilder(URI.create(url)).build();
    return JvmAsync.fromOwnedStage(client.sendAsync(request, BodyHandlers.ofString()))
        .map(response -> new Reply(response.statusCode(), response.body()));
  }
  // endregion
}
