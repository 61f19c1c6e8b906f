package dev.ferry.feeds.loading;

import dev.ferry.feeds.FeedException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Reads YAML or JSON, and writes out its aliases within a budget. */
final class YamlReader {
  private static final int MAX_DEPTH = 30;
  private static final int MAX_EXPANDED_SIZE = 4 << 20;
  private static final int SIZE_OF_A_NODE = 4;
  private static final String MERGE_KEY = "<<";
  private static final Set<String> BLANKS = Set.of("", "~", "null");

  private final int[] codePoints;
  private final String file;
  private int budget = MAX_EXPANDED_SIZE;

  private YamlReader(String text, String file) {
    this.codePoints = text.codePoints().toArray();
    this.file = file;
  }

  static Yaml read(String text, String file) {
    String yaml = withoutEscapedSlashes(text);
    YamlReader reader = new YamlReader(yaml, file);
    return reader.convert(reader.compose(yaml), 0);
  }

  private Node compose(String text) {
    LoaderOptions options = new LoaderOptions();
    // Aliases are limited by the budget, not by their number.
    options.setMaxAliasesForCollections(Integer.MAX_VALUE);
    StreamReader reader = new StreamReader(text);
    try {
      Node root =
          new Composer(new ParserImpl(reader, options), new Resolver(), options).getSingleNode();
      if (root == null) {
        throw error(1, "the file is empty; a feed needs a name and fields");
      }
      return root;
    } catch (MarkedYAMLException e) {
      throw error(lineOf(e.getProblemMark()), explain(e));
    } catch (ReaderException e) {
      long line =
          text.codePoints().takeWhile(c -> c != e.getCodePoint()).filter(c -> c == '\n').count();
      throw error(
          (int) line + 1, "the character U+%04X is not allowed".formatted(e.getCodePoint()));
    } catch (YAMLException | IllegalArgumentException e) {
      throw error(reader.getLine() + 1, "not valid YAML: " + e.getMessage());
    }
  }

  /** JSON may escape a slash, which is the one thing in it that this YAML parser refuses. */
  private static String withoutEscapedSlashes(String text) {
    boolean json = text.replace("\uFEFF", "").stripLeading().startsWith("{");
    return json ? text.replaceAll("(\\\\\\\\)|\\\\(/)", "$1$2") : text;
  }

  /** Leaves out the parser's excerpt of the file, which might show a password. */
  private static String explain(MarkedYAMLException e) {
    String problem = String.valueOf(e.getProblem());
    if (problem.contains("(TAB)")) {
      return "YAML is indented with spaces, not tabs";
    }
    String context =
        e.getContext() == null || e.getContextMark() == null
            ? ""
            : " (" + e.getContext() + " that starts on line " + lineOf(e.getContextMark()) + ")";
    String advice =
        problem.contains("escape")
            ? "; put a text with backslashes in 'single quotes'"
            : "; check the indentation, and quote any value that holds one of : # % * , [ ] { }";
    return "not valid YAML: " + problem + context + advice;
  }

  private Yaml convert(Node node, int depth) {
    int line = lineOf(node.getStartMark());
    budget -= SIZE_OF_A_NODE + (node instanceof ScalarNode text ? text.getValue().length() : 0);
    if (budget < 0 || depth > MAX_DEPTH) {
      throw error(
          line, "the feed is too large or too deeply nested once its aliases are written out");
    }
    // YAML would drop the "!a" of an unquoted "!a && b", and so change what a rule means.
    int start = node.getStartMark().getIndex();
    if (start < codePoints.length && codePoints[start] == '!') {
      throw error(line, "a value that starts with ! needs quotes");
    }
    if (node instanceof ScalarNode scalar) {
      String text = scalar.getValue();
      return new Yaml.Scalar(line, text, scalar.isPlain() && BLANKS.contains(text));
    }
    if (node instanceof SequenceNode sequence) {
      List<Yaml> items = new ArrayList<>();
      for (Node item : sequence.getValue()) {
        items.add(convert(item, depth + 1));
      }
      return new Yaml.Sequence(line, items);
    }
    return new Yaml.Mapping(line, entriesOf((MappingNode) node, depth));
  }

  private Map<String, Yaml.Entry> entriesOf(MappingNode mapping, int depth) {
    Map<String, Yaml.Entry> entries = new LinkedHashMap<>();
    for (NodeTuple tuple : mapping.getValue()) {
      Yaml written = convert(tuple.getKeyNode(), depth + 1);
      if (!(written instanceof Yaml.Scalar key)) {
        throw error(written.line(), "a key must be plain text");
      }
      Yaml.Entry first =
          entries.put(key.text(), new Yaml.Entry(key, convert(tuple.getValueNode(), depth + 1)));
      if (first != null) {
        throw error(
            key.line(), "the key \"" + key.text() + "\" is already on line " + first.key().line());
      }
    }
    Yaml.Entry merge = entries.get(MERGE_KEY);
    if (merge != null && merge.value() instanceof Yaml.Mapping merged) {
      entries.remove(MERGE_KEY);
      merged.entries().forEach(entries::putIfAbsent);
    }
    return entries;
  }

  private static int lineOf(@Nullable Mark mark) {
    return mark == null ? 1 : mark.getLine() + 1;
  }

  private FeedException error(int line, String cause) {
    return Setting.error(file, line, cause);
  }
}
