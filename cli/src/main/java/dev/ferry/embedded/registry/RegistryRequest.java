package dev.ferry.embedded.registry;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ferry.embedded.registry.Refusal.Reason;
import dev.ferry.json.Json;
import io.javalin.http.Context;
import java.io.IOException;
import org.apache.avro.Schema;

/** The parameters and body of a request. Those that mean nothing here are ignored. */
final class RegistryRequest {
  private final Context http;
  private final byte[] body;

  /** Reads the body now, so that a slow sender does not hold up the log. */
  RegistryRequest(Context http) {
    this.http = http;
    this.body = http.bodyAsBytes();
  }

  String subject() {
    return http.pathParamMap().getOrDefault("subject", RegistryState.ALL_SUBJECTS);
  }

  String version() {
    return http.pathParam("version");
  }

  int id() {
    try {
      return Integer.parseInt(http.pathParam("id"));
    } catch (NumberFormatException _) {
      throw Reason.NO_SUCH_SCHEMA.because("a schema's ID is a number");
    }
  }

  /** In any case, since Python sends {@code True}. */
  boolean flag(String name) {
    return Boolean.parseBoolean(http.queryParam(name));
  }

  boolean withDeleted() {
    return flag("deleted");
  }

  boolean wants(SubjectVersion version) {
    return version.subject().startsWith(requireNonNullElse(http.queryParam("subjectPrefix"), ""));
  }

  Compatibility level() {
    return Compatibility.named(body().path("compatibility").textValue());
  }

  Schema schema() {
    JsonNode body = body();
    if (!body.path("schemaType").asText("AVRO").equals("AVRO")) {
      throw Reason.BAD_SCHEMA.because("this registry holds only Avro schemas");
    }
    if (!body.path("references").isEmpty()) {
      throw Reason.BAD_SCHEMA.because("this registry has no references; define each type inline");
    }
    try {
      return new Schema.Parser().parse(body.path("schema").asText());
    } catch (RuntimeException e) {
      throw Reason.BAD_SCHEMA.because(
          "`schema` must be an Avro schema in a string: " + e.getMessage());
    }
  }

  private JsonNode body() {
    try {
      return Json.MAPPER.readTree(body);
    } catch (IOException _) {
      throw Reason.BAD_BODY.because("the body is not JSON");
    }
  }
}
