package dev.ferry.intake.init;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ferry.intake.init.FeedDraft.TableDraft;
import dev.ferry.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Drafts a feed from a Frictionless descriptor: a Table Schema, a resource or a data package. */
final class Descriptors {
  private static final int MAX_BYTES = 8 << 20;
  private static final Set<String> SCHEMA_LISTS = Set.of("fields", "foreignKeys", "missingValues");

  private final Path file;
  private final Dialogue dialogue;

  private Descriptors(Path file, Dialogue dialogue) {
    this.file = file;
    this.dialogue = dialogue;
  }

  /** Empty if the file is no descriptor, and so a sample. */
  static Optional<FeedDraft> draft(Path file, Dialogue dialogue) throws IOException {
    JsonNode root = read(file);
    Descriptors descriptors = new Descriptors(file, dialogue);
    String name = FeedDraft.identifier(root.path("name").asText(FeedDraft.nameOf(file)));
    List<JsonNode> resources = root.path("resources").valueStream().toList();
    if (resources.stream().anyMatch(resource -> resource.has("schema") || resource.has("path"))) {
      return Optional.of(new FeedDraft(name, descriptors.tables(resources)));
    } else if (root.has("schema") && root.has("path")) {
      return Optional.of(new FeedDraft(name, descriptors.tables(List.of(root))));
    } else if (isTableSchema(root)) {
      TableSchemas schemas = new TableSchemas(Set.of(), dialogue);
      return Optional.of(
          new FeedDraft(name, List.of(schemas.draft(root, "", FeedDraft.settings()))));
    }
    return Optional.empty();
  }

  /** Data may list its fields too, but then it has its records beside them. */
  private static boolean isTableSchema(JsonNode root) {
    return root.path("fields").path(0).has("name")
        && root.propertyStream()
            .filter(entry -> entry.getValue().path(0).isObject())
            .allMatch(entry -> SCHEMA_LISTS.contains(entry.getKey()));
  }

  private List<TableDraft> tables(List<JsonNode> resources) throws IOException {
    List<JsonNode> tabular = resources.stream().filter(each -> each.has("schema")).toList();
    if (tabular.isEmpty()) {
      throw new IOException("no resource has a schema; give one of the data files instead");
    } else if (tabular.size() < resources.size()) {
      dialogue.warn("Resources with no schema are left out.");
    }
    Set<String> names = tabular.stream().map(Descriptors::nameOf).collect(Collectors.toSet());
    TableSchemas schemas = new TableSchemas(names, dialogue);
    List<TableDraft> tables = new ArrayList<>();
    for (JsonNode resource : tabular) {
      ObjectNode settings = FeedDraft.settings();
      if (tabular.size() > 1) {
        settings.put("name", FeedDraft.identifier(nameOf(resource)));
        settings.put("files", filesOf(resource));
      }
      ObjectNode read = readOf(resource);
      if (!read.isEmpty()) {
        settings.set("read", read);
      }
      tables.add(schemas.draft(schemaOf(resource), nameOf(resource), settings));
    }
    return tables;
  }

  private JsonNode schemaOf(JsonNode resource) throws IOException {
    JsonNode schema = resource.path("schema");
    if (!schema.isTextual()) {
      return schema;
    }
    String path = schema.asText();
    boolean beside = !path.matches("(?s)/.*|.*(\\.\\.|[:\\\\\\x00]).*");
    JsonNode linked =
        beside && Files.isRegularFile(file.resolveSibling(path))
            ? read(file.resolveSibling(path))
            : Json.MAPPER.missingNode();
    if (!linked.has("fields")) {
      throw new IOException(
          "the schema of " + nameOf(resource) + " must be in the descriptor, or a file beside it");
    }
    return linked;
  }

  private static String nameOf(JsonNode resource) {
    return resource.path("name").asText(resource.path("path").asText());
  }

  private static String filesOf(JsonNode resource) {
    List<String> names =
        TableSchemas.listOf(resource.path("path")).stream()
            .map(path -> path.substring(path.lastIndexOf('/') + 1))
            .toList();
    return switch (names.size()) {
      case 0 -> nameOf(resource) + ".*";
      case 1 -> names.getFirst();
      default -> "{" + String.join(",", names) + "}";
    };
  }

  private static ObjectNode readOf(JsonNode resource) {
    ObjectNode read = FeedDraft.settings();
    JsonNode dialect = resource.path("dialect");
    String encoding = resource.path("encoding").asText("utf-8");
    if (!encoding.equalsIgnoreCase("utf-8")) {
      read.put("encoding", encoding);
    }
    String delimiter =
        dialect.path("delimiter").asText(dialect.path("csv").path("delimiter").asText());
    if (!delimiter.isEmpty()) {
      read.put("delimiter", delimiter);
    }
    if (!dialect.path("header").asBoolean(true)) {
      read.put("header", false);
    }
    if (dialect.has("sheetName")) {
      read.set("sheet", dialect.get("sheetName"));
    }
    return read;
  }

  /** The file as JSON; a missing node if it is anything else. */
  private static JsonNode read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return Json.MAPPER
          .reader(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .readTree(in.readNBytes(MAX_BYTES));
    } catch (IOException _) {
      return Json.MAPPER.missingNode();
    }
  }
}
