package dev.ferry.system.pulls;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An API on loopback whose orders are paged by {@code page} and filtered by {@code since}. */
final class OrdersApi implements AutoCloseable {
  static final int PAGE = 100;

  /** A way to answer in place of the right page, which it is given. */
  interface Mishap {
    void answer(HttpExchange exchange, String page) throws IOException, InterruptedException;
  }

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final AtomicInteger orders = new AtomicInteger();
  private final AtomicInteger pulls = new AtomicInteger();
  private final Map<Integer, Mishap> mishaps = new ConcurrentHashMap<>();

  OrdersApi() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setExecutor(threads);
    server.createContext("/", this::answer);
    server.start();
  }

  /** An upsert feed of these orders, with a cursor or without. */
  String feed(String name, boolean incremental, int retries) {
    return """
    name: %s
    mode: upsert
    primaryKey: [id]
    fields: [{name: id, type: integer}, {name: version, type: integer}, {name: note, type: string}]
    source:
      http: {url: "http://127.0.0.1:%d/", records: /data, total: /total, page: page, retries: %d}
      %s
    """
        .formatted(
            name,
            server.getAddress().getPort(),
            retries,
            incremental ? "cursor: {field: version, param: since}" : "");
  }

  /** Adds orders. Ten at a time share a version, so that there are always ties at the cursor. */
  void add(int count) {
    orders.addAndGet(count);
  }

  List<String> ids() {
    return IntStream.range(0, orders.get()).mapToObj(Integer::toString).toList();
  }

  String newestVersion() {
    return Integer.toString((orders.get() - 1) / 10);
  }

  /** How often the first page has been asked for. */
  int pulls() {
    return pulls.get();
  }

  void once(int page, Mishap mishap) {
    mishaps.put(page, mishap);
  }

  /** Leaves the next request for this page unanswered; the future says that it has come. */
  CompletableFuture<Void> hangAt(int page) {
    CompletableFuture<Void> asked = new CompletableFuture<>();
    once(
        page,
        (exchange, body) -> {
          asked.complete(null);
          Thread.sleep(Long.MAX_VALUE);
        });
    return asked;
  }

  static void send(HttpExchange exchange, String body) throws IOException {
    byte[] bytes = body.getBytes(UTF_8);
    exchange.sendResponseHeaders(200, bytes.length);
    exchange.getResponseBody().write(bytes);
  }

  private void answer(HttpExchange exchange) throws IOException {
    int page = param(exchange, "page", 1);
    pulls.addAndGet(page == 1 ? 1 : 0);
    // It compares with >, as many APIs do.
    int first = Math.min(10 * (param(exchange, "since", -1) + 1), orders.get());
    // Rows are wide, so that the first chunks of a pull are in Kafka before a later page fails.
    String records =
        IntStream.range(first, orders.get())
            .skip((page - 1L) * PAGE)
            .limit(PAGE)
            .mapToObj(id ->
                "{\"id\": %d, \"version\": %d, \"note\": \"%s\"}"
                    .formatted(id, id / 10, "x".repeat(4000)))
            .collect(Collectors.joining(","));
    String body = "{\"total\": %d, \"data\": [%s]}".formatted(orders.get() - first, records);
    try {
      Objects.requireNonNullElse(mishaps.remove(page), (Mishap) OrdersApi::send)
          .answer(exchange, body);
      exchange.close();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private static int param(HttpExchange exchange, String name, int otherwise) {
    Matcher value =
        Pattern.compile(name + "=(-?\\d+)").matcher(exchange.getRequestURI().getQuery());
    return value.find() ? Integer.parseInt(value.group(1)) : otherwise;
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }
}
