package dev.ferry.intake.init;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ferry.intake.init.FeedDraft.FieldDraft;
import dev.ferry.intake.init.FeedDraft.TableDraft;
import dev.ferry.report.Diagnostic;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes a draft as YAML, a line for each field. */
final class FeedText {
  private static final Pattern PLAIN =
      Pattern.compile("(?i)(?!(null|true|false|yes|no|on|off|y|n)$)[a-z_][a-z0-9_-]*");
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");
  private static final int COMMENT_LENGTH = 200;

  private static final String NEXT_STEPS =
      """

      # What a sample cannot tell:
      #   constraints: {required: true}   on a field that must have a value
      #   sensitive: true                 on a field that no report or log may show
      #   primaryKey: [...]               the fields that identify a row
      #   manifest: {required: true}      if the supplier must vouch for each delivery
      """;

  private final StringBuilder text = new StringBuilder();

  private FeedText() {}

  static String of(FeedDraft feed) {
    FeedText out = new FeedText();
    out.text.append("# A starting point. Try it with: ferry check FEED FILE\n");
    out.line("name: " + scalar(feed.name()), "");
    out.line("mode: append", "or upsert, or replace if each delivery is the whole table");
    if (feed.tables().size() == 1) {
      out.table(feed.tables().getFirst(), "", "");
    } else {
      out.line("tables:", "");
      feed.tables().forEach(table -> out.table(table, "  - ", "    "));
    }
    return out.text + NEXT_STEPS;
  }

  private void table(TableDraft table, String firstIndent, String indent) {
    table.comments().forEach(comment -> text.append(indent + "# " + oneLine(comment) + "\n"));
    String start = firstIndent;
    for (Map.Entry<String, JsonNode> setting : table.before().properties()) {
      line(start + flow(setting), "");
      start = indent;
    }
    line(start + "fields:", "");
    for (FieldDraft field : table.fields()) {
      line(indent + "  - " + flow(field.settings()), field.comment());
    }
    table.after().properties().forEach(setting -> line(indent + flow(setting), ""));
  }

  private void line(String line, String comment) {
    text.append(line).append(comment.isBlank() ? "" : "  # " + oneLine(comment)).append('\n');
  }

  private static String oneLine(String comment) {
    return Diagnostic.cut(UNPRINTABLE.matcher(comment).replaceAll(" ").strip(), COMMENT_LENGTH);
  }

  private static String flow(Map.Entry<String, JsonNode> setting) {
    return scalar(setting.getKey()) + ": " + flow(setting.getValue());
  }

  private static String flow(JsonNode value) {
    if (value.isObject()) {
      return value.propertyStream().map(FeedText::flow).collect(Collectors.joining(", ", "{", "}"));
    } else if (value.isArray()) {
      return value.valueStream().map(FeedText::flow).collect(Collectors.joining(", ", "[", "]"));
    }
    return value.isTextual() ? scalar(value.asText()) : value.asText();
  }

  private static String scalar(String value) {
    if (PLAIN.matcher(value).matches()) {
      return value;
    }
    String escaped = value.replace("\\", "\\\\").replace("\"", "\\\"");
    return '"' + UNPRINTABLE.matcher(escaped).replaceAll(c -> escape(c.group())) + '"';
  }

  private static String escape(String character) {
    int code = character.codePointAt(0);
    return code > 0xFFFF ? "\\\\U%08X".formatted(code) : "\\\\u%04X".formatted(code);
  }
}
