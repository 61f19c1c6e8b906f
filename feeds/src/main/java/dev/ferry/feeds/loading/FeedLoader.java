package dev.ferry.feeds.loading;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedException;
import dev.ferry.feeds.Source;
import dev.ferry.feeds.Table;
import dev.ferry.report.Mode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * Reads feed definitions. The result depends on the text alone, never on the environment or on
 * other files, because every stage parses the stored definition again.
 */
public final class FeedLoader {
  private static final int MAX_SIZE = 1 << 20;
  private static final int VERSION_BYTES = 8;
  private static final String[] KEYS =
      Stream.concat(
              Stream.of(
                  "name",
                  "owner",
                  "mode",
                  "tables",
                  "manifest",
                  "capacity",
                  "schedule",
                  "source",
                  "targets",
                  "$schema"),
              TableSection.KEYS.stream())
          .toArray(String[]::new);

  private FeedLoader() {}

  /**
   * Reads a feed file.
   *
   * @throws FeedException if it cannot be read or has a mistake
   */
  public static Feed load(Path file) {
    if (Files.isDirectory(file)) {
      throw new FeedException(file + " is a folder, not a feed file");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_SIZE + 1);
      if (bytes.length > MAX_SIZE) {
        throw tooLarge(file.toString());
      }
      return parse(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString(), file.toString());
    } catch (NoSuchFileException _) {
      throw new FeedException(file + ": no such feed file");
    } catch (CharacterCodingException _) {
      throw new FeedException(file + ": a feed file is YAML or JSON, saved as UTF-8");
    } catch (AccessDeniedException _) {
      throw new FeedException(file + ": no permission to read it");
    } catch (IOException e) {
      throw new FeedException(file + " cannot be read: " + e.getMessage());
    }
  }

  /**
   * Parses a definition in YAML or JSON.
   *
   * @param sourceName what errors call the definition, usually its file
   * @throws FeedException if it has a mistake
   */
  public static Feed parse(String definition, String sourceName) {
    if (definition.length() > MAX_SIZE) {
      throw tooLarge(sourceName);
    }
    Yaml root = YamlReader.read(definition, sourceName);
    Section feed = new Setting(sourceName, "the feed", root.line(), root).section(KEYS);
    String name = Names.identifier(feed.require("name"));
    Mode mode = feed.find("mode").map(found -> found.oneOf(Mode.class)).orElse(Mode.APPEND);
    List<Table> tables = TableSection.parseAll(feed, mode);
    return new Feed(
        name,
        versionOf(root),
        definition,
        feed.text("owner"),
        mode,
        tables,
        RunSections.manifest(feed, tables),
        RunSections.capacity(feed),
        feed.find("schedule").map(RunSections::schedule).orElse(null),
        feed.find("source").map(source -> source(source, mode, tables)).orElse(null),
        TargetSection.parse(feed.list("targets"), name, tables));
  }

  private static Source source(Setting setting, Mode mode, List<Table> tables) {
    Section source =
        Section.of(
            setting,
            Stream.concat(FolderSection.KEYS.stream(), PullSection.KEYS.stream()).toList());
    if (Stream.of("folder", "http", "jdbc").filter(source::has).count() != 1) {
      throw source.error("a source has exactly one of folder, http and jdbc");
    }
    if (source.has("folder")) {
      source.refuse("is for an http or jdbc source", PullSection.KEYS.toArray(String[]::new));
      return FolderSection.parse(source);
    }
    source.refuse("is for a folder source", FolderSection.KEYS.toArray(String[]::new));
    return PullSection.parse(source, mode, tables);
  }

  private static String versionOf(Yaml root) {
    StringBuilder canonical = new StringBuilder();
    root.appendCanonical(canonical);
    try {
      byte[] hash =
          MessageDigest.getInstance("SHA-256").digest(canonical.toString().getBytes(UTF_8));
      return HexFormat.of().formatHex(hash, 0, VERSION_BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  private static FeedException tooLarge(String sourceName) {
    return new FeedException(sourceName + ": a feed file is at most 1 MiB; is this a data file?");
  }
}
