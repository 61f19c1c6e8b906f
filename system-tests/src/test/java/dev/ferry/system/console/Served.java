package dev.ferry.system.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ferry.json.Json;
import dev.ferry.report.Report;
import dev.ferry.system.FerryProcess;
import dev.ferry.system.TestPipeline;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;

/** A real {@code ferry serve} of some stages, and requests to it. */
final class Served implements AutoCloseable {
  static final String FEED =
      """
      name: %s
      fields:
        - {name: id, type: integer}
        - {name: quantity, type: integer}
        - {name: iban, type: string, sensitive: true, optionalColumn: true, constraints: {pattern: "DE[0-9]+"}}
      capacity: {maxBytes: 2000000}
      """;

  record Answer(int status, String body, HttpHeaders headers) {
    Report report() {
      return Report.parse(body.getBytes(UTF_8));
    }

    JsonNode json() {
      return Json.read(body.getBytes(UTF_8), JsonNode.class);
    }
  }

  final int port;

  private final FerryProcess process;
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  Served(TestPipeline pipeline, String stages, Map<String, String> environment) {
    process = pipeline.process(environment, "serve", "--stages", stages, "--port", 0);
    port = Integer.parseInt(process.awaitReady().replaceFirst(".*:", ""));
  }

  Answer get(String path, String... headers) {
    return send(request(path, headers));
  }

  /** With the content type that curl gives any body. */
  Answer post(String path, String body, String... headers) {
    return send(
        request(path, headers)
            .setHeader("Content-Type", "application/x-www-form-urlencoded")
            .POST(HttpRequest.BodyPublishers.ofString(body)));
  }

  /** Writes a request by hand, ends the connection there, and gives the answer. */
  String raw(String request) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.getOutputStream().write(request.replace("\n", "\r\n").getBytes(UTF_8));
      socket.shutdownOutput();
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  private HttpRequest.Builder request(String path, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path));
    return headers.length == 0 ? request : request.headers(headers);
  }

  private Answer send(HttpRequest.Builder request) {
    var response = client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
    return new Answer(response.statusCode(), response.body(), response.headers());
  }

  @Override
  public void close() {
    process.close();
  }
}
