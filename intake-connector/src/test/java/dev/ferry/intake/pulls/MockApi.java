package dev.ferry.intake.pulls;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** An API on loopback that gives scripted answers in order, and records what it was asked. */
public final class MockApi implements AutoCloseable {
  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Queue<Answer> script = new ConcurrentLinkedQueue<>();
  private final List<HttpExchange> requests = new CopyOnWriteArrayList<>();
  private volatile Answer otherwise = status(410);

  public interface Answer {
    void send(HttpExchange exchange) throws IOException, InterruptedException;

    default Answer header(String name, String value) {
      return exchange -> {
        exchange.getResponseHeaders().add(name, value);
        send(exchange);
      };
    }
  }

  public MockApi() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setExecutor(threads);
    server.createContext("/", this::answer);
    server.start();
  }

  /** JSON written with single quotes. */
  public static Answer json(String body) {
    return bytes(body.replace('\'', '"').getBytes(UTF_8));
  }

  public static Answer bytes(byte[] body) {
    return exchange -> {
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    };
  }

  public static Answer status(int status) {
    return exchange -> exchange.sendResponseHeaders(status, -1);
  }

  /** Promises more than this start of a body, waits, and hangs up. */
  public static Answer cut(String start, Duration silence) {
    return exchange -> {
      exchange.sendResponseHeaders(200, start.length() + 100L);
      exchange.getResponseBody().write(start.replace('\'', '"').getBytes(UTF_8));
      exchange.getResponseBody().flush();
      Thread.sleep(silence);
      throw new IOException("cut");
    };
  }

  public void answers(Answer... answers) {
    script.addAll(List.of(answers));
  }

  /** The answer once the script has run out. */
  public void thenAlways(Answer answer) {
    otherwise = answer;
  }

  public String origin() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** The path and query of each request so far. */
  public List<String> asked() {
    return requests.stream().map(request -> request.getRequestURI().toString()).toList();
  }

  /** This header of each request so far, or "none". */
  public List<String> sent(String header) {
    return requests.stream()
        .map(request ->
            Objects.requireNonNullElse(request.getRequestHeaders().getFirst(header), "none"))
        .toList();
  }

  private void answer(HttpExchange exchange) throws IOException {
    requests.add(exchange);
    try {
      Objects.requireNonNullElse(script.poll(), otherwise).send(exchange);
      exchange.close();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }
}
