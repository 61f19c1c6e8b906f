package dev.ferry.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;
import org.jspecify.annotations.Nullable;

/** A registry's credentials and TLS settings, under the names that Confluent's clients use. */
final class RegistrySecurity {
  private static final String PREFIX = "schema.registry.";

  private final @Nullable String urlUserInfo;
  private final Map<String, String> properties;

  RegistrySecurity(URI url, Map<String, String> properties) {
    this.urlUserInfo = url.getUserInfo();
    this.properties = properties;
  }

  Map<String, String> headers() {
    Map<String, String> headers = new HashMap<>();
    Optional.ofNullable(urlUserInfo)
        .or(() -> property("basic.auth.user.info"))
        .map(user -> "Basic " + Base64.getEncoder().encodeToString(user.getBytes(UTF_8)))
        .or(() -> headerValue("bearer.auth.token").map(token -> "Bearer " + token))
        .ifPresent(value -> headers.put("Authorization", value));
    headerValue("bearer.auth.logical.cluster")
        .ifPresent(value -> headers.put("target-sr-cluster", value));
    headerValue("bearer.auth.identity.pool.id")
        .ifPresent(value -> headers.put("Confluent-Identity-Pool-Id", value));
    return headers;
  }

  /** Empty where the JVM's own stores apply. Kafka reads the stores, so PEM works too. */
  Optional<SSLContext> tls() {
    Map<String, String> settings = new HashMap<>();
    properties.forEach((name, value) -> {
      if (name.startsWith(PREFIX + "ssl.")) {
        settings.put(name.substring(PREFIX.length()), value);
      }
    });
    if (settings.isEmpty()) {
      return Optional.empty();
    }
    try (DefaultSslEngineFactory factory = new DefaultSslEngineFactory()) {
      factory.configure(new ConfigDef().withClientSslSupport().parse(settings));
      return Optional.of(factory.sslContext());
    } catch (KafkaException e) {
      throw new IllegalArgumentException(
          "the " + PREFIX + "ssl settings cannot be used: " + e.getMessage(), e);
    }
  }

  /** Checked here because the HTTP client's own complaint would show the value. */
  private Optional<String> headerValue(String name) {
    Optional<String> value = property(name);
    if (value.isPresent() && !value.get().matches("[ -~]+")) {
      throw new IllegalArgumentException(name + " may hold only printable ASCII characters");
    }
    return value;
  }

  private Optional<String> property(String name) {
    return Optional.ofNullable(properties.getOrDefault(PREFIX + name, properties.get(name)))
        .map(String::strip)
        .filter(value -> !value.isEmpty());
  }
}
