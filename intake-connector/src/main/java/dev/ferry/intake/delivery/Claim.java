package dev.ferry.intake.delivery;

import dev.ferry.intake.manifests.Manifest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one manifest says about one file that did arrive.
 *
 * @param table the table that the manifest puts it in, or of which alone it speaks
 */
record Claim(String manifest, DeliveredFile file, @Nullable String table, Manifest.Entry entry) {

  /** Whether a file that is cut short could not meet it. */
  boolean pinsContent() {
    return entry.bytes() != null || !entry.checksums().isEmpty();
  }

  /** What one manifest says that several files add up to. */
  record OfSeveral(String manifest, List<DeliveredFile> files, Manifest.Sum sum) {}
}
