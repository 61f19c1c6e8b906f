package dev.ferry.intake.folder;

import dev.ferry.intake.manifests.FileNames;
import dev.ferry.intake.manifests.Manifest;
import dev.ferry.intake.manifests.ManifestException;
import dev.ferry.intake.manifests.Manifests;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.util.ArrayList;
import java.util.List;

/**
 * What a manifest at the top of a drop folder says belongs with it.
 *
 * @param names of the items that it lists
 * @param openEnded it may mean more: it is unreadable, names no file, or could be cut at a line
 */
record Mentions(List<String> names, boolean openEnded) {

  static Mentions of(Item manifest) {
    Mentions unknown = new Mentions(List.of(), true);
    if (!Files.isRegularFile(manifest.path(), LinkOption.NOFOLLOW_LINKS)) {
      return unknown;
    }
    try (InputStream in = Files.newInputStream(manifest.path(), LinkOption.NOFOLLOW_LINKS)) {
      String text = Manifests.text(in);
      List<String> names = new ArrayList<>();
      for (Manifest.Entry entry : Manifests.parse(text, name -> exists(manifest, name)).entries()) {
        if (entry.name() != null) {
          String top = FileNames.inside(entry.name()).split("/", 2)[0];
          names.add(top.replaceFirst("(?i)(\\.xls[xm])#.*", "$1"));
        }
      }
      return new Mentions(names, names.isEmpty() || !Manifests.isJson(text));
    } catch (IOException | ManifestException _) {
      return unknown;
    }
  }

  private static boolean exists(Item manifest, String name) {
    try {
      return Files.exists(manifest.path().resolveSibling(FileNames.inside(name)));
    } catch (ManifestException | InvalidPathException _) {
      return false;
    }
  }
}
