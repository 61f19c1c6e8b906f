package dev.ferry.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;
import org.slf4j.LoggerFactory;

/**
 * A client of any registry that speaks Confluent's REST API. A call that cannot succeed fails
 * within 30 seconds.
 */
public final class HttpSchemaRegistry extends CachingRegistry {
  private static final int NOT_FOUND = 404;
  private static final int NO_SUCH_SCHEMA = 40403;

  private final RegistryEndpoint endpoint;

  /**
   * Makes no request yet.
   *
   * @param url may have a path, and {@code user:password@}
   * @param clientProperties read under Confluent's names: {@code basic.auth.user.info}, {@code
   *     bearer.auth.token} and {@code schema.registry.ssl.*}
   * @throws IllegalArgumentException if the URL or a property cannot be used
   */
  public HttpSchemaRegistry(URI url, Map<String, String> clientProperties) {
    this(new RegistryEndpoint(url, clientProperties, RegistryEndpoint.Patience.DEFAULT));
  }

  HttpSchemaRegistry(RegistryEndpoint endpoint) {
    this.endpoint = endpoint;
  }

  @Override
  protected int store(String subject, Schema schema) {
    String segment = URLEncoder.encode(subject, UTF_8).replace("+", "%20");
    RegistryEndpoint.Reply reply =
        endpoint.post("/subjects/" + segment + "/versions", Map.of("schema", schema.toString()));
    JsonNode id = reply.body().path("id");
    if (!reply.isOk() || !id.isInt()) {
      throw endpoint.refusal("register a schema for " + subject, reply);
    }
    return id.intValue();
  }

  /** An ID that names a Protobuf or JSON schema counts as unknown. */
  @Override
  protected Optional<Schema> fetch(int id) {
    RegistryEndpoint.Reply reply = endpoint.get("/schemas/ids/" + id);
    JsonNode body = reply.body();
    // Any other 404 comes from a wrong URL, and must not make good events look unreadable.
    if (reply.status() == NOT_FOUND && body.path("error_code").asInt() == NO_SUCH_SCHEMA) {
      return Optional.empty();
    }
    if (!reply.isOk() || !body.path("schema").isTextual()) {
      throw endpoint.refusal("return schema " + id, reply);
    }
    if (!body.path("schemaType").asText("AVRO").equals("AVRO")) {
      return Optional.empty();
    }
    try {
      return Optional.of(StoredSchemas.parse(body.path("schema").asText()));
    } catch (RuntimeException e) {
      // Asking again cannot help, and whoever reads records with this ID must not be stopped.
      LoggerFactory.getLogger(getClass()).warn("Schema {} is unreadable: {}", id, e.getMessage());
      return Optional.empty();
    }
  }
}
