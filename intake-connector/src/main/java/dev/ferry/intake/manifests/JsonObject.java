package dev.ferry.intake.manifests;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.ferry.json.Json;
import dev.ferry.report.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An object in a JSON manifest. Its accessors give null for an absent key, and name the place of a
 * value of the wrong kind.
 *
 * @param path what comes before a key in a message, such as {@code parts[2].}
 */
record JsonObject(JsonNode node, String path) {
  private static final ObjectReader READER =
      Json.MAPPER
          .reader()
          .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  static JsonObject parse(String json) throws ManifestException {
    try {
      return root(READER.readTree(json));
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      throw new ManifestException(
          "the JSON is cut short, repeats a key or is not valid"
              + (at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr()));
    } catch (NumberFormatException _) {
      throw new ManifestException("the JSON holds a number that is out of range");
    }
  }

  static JsonObject root(JsonNode node) throws ManifestException {
    if (!node.isObject()) {
      throw new ManifestException("expected a JSON object");
    }
    return new JsonObject(node, "");
  }

  boolean has(String key) {
    return node.hasNonNull(key);
  }

  List<String> keys() {
    return node.properties().stream().map(Map.Entry::getKey).toList();
  }

  @Nullable String text(String key) throws ManifestException {
    return has(key) ? requiredText(key) : null;
  }

  String requiredText(String key) throws ManifestException {
    if (!node.path(key).isTextual()) {
      throw expected(key, "text");
    }
    return node.get(key).textValue();
  }

  @Nullable Long count(String key) throws ManifestException {
    if (!has(key)) {
      return null;
    }
    JsonNode value = node.get(key);
    if (!value.isValueNode() || !value.asText().matches("[0-9]{1,18}")) {
      throw expected(key, "a whole number, 0 or more");
    }
    return Long.valueOf(value.asText());
  }

  /** An absent object has no keys. */
  JsonObject object(String key) throws ManifestException {
    if (has(key) && !node.get(key).isObject()) {
      throw expected(key, "an object");
    }
    return new JsonObject(node.path(key), path + key + ".");
  }

  List<JsonObject> objects(String key) throws ManifestException {
    if (!node.path(key).isArray()) {
      throw expected(key, "a list");
    }
    List<JsonObject> objects = new ArrayList<>();
    for (JsonNode element : node.get(key)) {
      String place = key + "[" + objects.size() + "]";
      if (!element.isObject()) {
        throw expected(place, "an object");
      }
      objects.add(new JsonObject(element, path + place + "."));
    }
    return objects;
  }

  ManifestException expected(String key, String what) {
    return new ManifestException(path + Diagnostic.cut(key, 100) + ": expected " + what);
  }
}
