package dev.ferry.system.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import dev.ferry.json.Json;
import dev.ferry.registry.HttpSchemaRegistry;
import dev.ferry.registry.RegistryException;
import dev.ferry.registry.SchemaRegistry;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.apache.avro.Schema;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The registry client against a server that wants a client certificate. */
class RegistryTlsIT {
  private static final String TRUST = "schema.registry.ssl.truststore";
  private static final String KEYS = "schema.registry.ssl.keystore";

  private static Certificate certificate;
  private static HttpsServer server;

  @BeforeAll
  static void start() throws Exception {
    certificate = Certificate.forAddress("127.0.0.1");
    SSLContext context = certificate.context();
    server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(
        new HttpsConfigurator(context) {
          @Override
          public void configure(HttpsParameters connection) {
            SSLParameters parameters = context.getDefaultSSLParameters();
            parameters.setNeedClientAuth(true);
            connection.setSSLParameters(parameters);
          }
        });
    server.createContext(
        "/schemas/ids/1",
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(Json.write(Map.of("schema", "\"int\"")));
          exchange.close();
        });
    server.start();
  }

  @AfterAll
  static void stop() {
    server.stop(0);
  }

  @Test
  void connectsWithItsStores() {
    assertThat(registry("127.0.0.1", TRUST, KEYS).schema(1))
        .contains(Schema.create(Schema.Type.INT));
  }

  @Test
  void refusesAnUnknownCertificate() {
    assertThatThrownBy(() -> registry("127.0.0.1", KEYS).schema(1))
        .isInstanceOf(RegistryException.class)
        .hasMessageContaining("SSLHandshakeException");
  }

  @Test
  void refusesACertificateForAnotherName() {
    assertThatThrownBy(() -> registry("localhost", TRUST, KEYS).schema(1))
        .isInstanceOf(RegistryException.class)
        .hasMessageContainingAll("SSLHandshakeException", "matching localhost");
  }

  private static SchemaRegistry registry(String host, String... stores) {
    URI url = URI.create("https://" + host + ":" + server.getAddress().getPort());
    return new HttpSchemaRegistry(url, certificate.as(stores));
  }
}
