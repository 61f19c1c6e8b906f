package dev.ferry.feeds.loading;

import dev.ferry.feeds.Field;
import dev.ferry.feeds.FieldType;
import dev.ferry.feeds.Table;
import dev.ferry.feeds.Transform;
import dev.ferry.feeds.pattern.Glob;
import dev.ferry.report.Mode;
import dev.ferry.wire.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A table: the top level of a feed with {@code fields}, or an item of {@code tables}. */
final class TableSection {
  /** The keys that the top level may have only where it is the feed's one table. */
  private static final String[] OWN_KEYS = {
    "fields", "primaryKey", "foreignKeys", "rules", "transform", "versionField"
  };

  static final List<String> KEYS =
      Stream.concat(Stream.of(OWN_KEYS), Stream.of("missingValues", "read", "title", "description"))
          .toList();

  private static final int MAX_TABLES = 100;

  private final String name;
  private final Section table;
  private final Section read;
  private final List<String> primaryKey;
  private final List<Field> fields = new ArrayList<>();

  private TableSection(String name, Section table, Section feed) {
    this.name = name;
    this.table = table;
    read = ReadSection.of(table).over(ReadSection.of(feed));
    primaryKey = table.list("primaryKey").stream().map(Setting::text).toList();
    readFields(table.over(feed).find("missingValues"));
    // The key makes its fields required, so its names can be checked only after they are read.
    table.find("primaryKey").ifPresent(key -> key.fieldsIn(fields));
  }

  static List<Table> parseAll(Section feed, Mode mode) {
    List<TableSection> tables =
        feed.has("tables") ? listedIn(feed) : List.of(new TableSection("", feed, feed));
    Map<String, List<Field>> fieldsByTable = new LinkedHashMap<>();
    for (TableSection table : tables) {
      fieldsByTable.put(table.name, table.fields);
    }
    return tables.stream().map(table -> table.toTable(mode, fieldsByTable)).toList();
  }

  private static List<TableSection> listedIn(Section feed) {
    feed.refuse("belongs in each of the tables", OWN_KEYS);
    List<Setting> items = feed.list("tables");
    if (items.isEmpty() || items.size() > MAX_TABLES) {
      throw feed.require("tables").error("a feed has from 1 to " + MAX_TABLES + " tables");
    }
    List<String> keys = Stream.concat(Stream.of("name", "files"), KEYS.stream()).toList();
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<TableSection> tables = new ArrayList<>();
    for (Setting item : items) {
      Section table = Section.of(item, keys);
      String name = Names.identifier(table.require("name"));
      if (!names.add(name)) {
        throw table.require("name").error("there are two tables called \"" + name + "\"");
      }
      tables.add(new TableSection(name, table, feed));
    }
    return tables;
  }

  private void readFields(Optional<Setting> missingValues) {
    List<Setting> items = table.require("fields").list();
    if (items.isEmpty() || items.size() > Limits.COLUMNS) {
      throw table.require("fields").error("a table has from 1 to " + Limits.COLUMNS + " fields");
    }
    FieldSection parser = new FieldSection(read, missingValues, primaryKey);
    Map<String, String> byAvroName = new HashMap<>();
    Map<String, String> byLabel = new HashMap<>();
    for (Setting item : items) {
      Field field = parser.parse(item);
      Names.claim(byAvroName, field.name(), item);
      for (String label :
          Stream.concat(Stream.of(field.name()), field.aliases().stream()).toList()) {
        String other = byLabel.put(label, field.name());
        if (other != null && !other.equals(field.name())) {
          throw item.error(
              "the label \"%s\" would mean both \"%s\" and \"%s\""
                  .formatted(label, other, field.name()));
        }
      }
      fields.add(field);
    }
  }

  private Table toTable(Mode mode, Map<String, List<Field>> fieldsByTable) {
    if (mode == Mode.UPSERT && primaryKey.isEmpty()) {
      throw table.error("mode: upsert needs a primaryKey, to tell which stored row a row replaces");
    }
    if (mode != Mode.UPSERT) {
      table.refuse("is for mode: upsert", "versionField");
    }
    String versionField = table.find("versionField").map(this::versionField).orElse(null);
    List<String> kept =
        Stream.concat(primaryKey.stream(), Stream.ofNullable(versionField)).toList();
    return new Table(
        name,
        table.find("files").map(TableSection::glob).orElse(null),
        List.copyOf(fields),
        primaryKey,
        table.list("foreignKeys").stream()
            .map(key -> ForeignKeySection.parse(key, name, fields, fieldsByTable))
            .toList(),
        RuleSection.parse(table.list("rules"), fields),
        table
            .find("transform")
            .map(found -> TransformSection.parse(found, fields, kept))
            .orElse(Transform.NONE),
        versionField,
        ReadSection.parse(read));
  }

  private String versionField(Setting setting) {
    Field field = setting.fieldIn(fields);
    if (field.type() == FieldType.BOOLEAN || field.type() == FieldType.UUID) {
      throw setting.error("a " + field.type() + " cannot tell which of two rows is the newer");
    }
    return field.name();
  }

  private static String glob(Setting files) {
    try {
      Glob.compile(files.text());
      return files.text();
    } catch (IllegalArgumentException _) {
      throw files.expected("a glob such as \"orders*.csv\"");
    }
  }
}
