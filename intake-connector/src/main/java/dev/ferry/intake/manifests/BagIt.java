package dev.ferry.intake.manifests;

import dev.ferry.intake.manifests.Checksum.Algorithm;
import dev.ferry.intake.manifests.Manifest.Entry;
import dev.ferry.intake.manifests.Manifest.Sum;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A bag (RFC 8493, and version 0.97): a payload under {@code data/}, and tag files about it.
 *
 * @param unlisted payload files that the manifests leave out, which makes the bag incomplete
 */
public record BagIt(Manifest manifest, List<String> unlisted) {
  public static final String PAYLOAD = "data/";

  public static final String DECLARATION = "bagit.txt";
  private static final String INFO = "bag-info.txt";
  private static final Pattern MANIFEST =
      Pattern.compile("(tag)?manifest-(" + Algorithm.ANY + ")\\.txt");
  private static final Pattern LINE = Pattern.compile("(\\S++)[ \\t]++\\*?(.+)", Pattern.DOTALL);
  private static final Pattern VERSION = Pattern.compile("BagIt-Version: ([0-9]+)\\.[0-9]+\\R");
  private static final Pattern OXUM =
      Pattern.compile("(?im)^Payload-Oxum *: *([0-9]{1,18})\\.([0-9]{1,9}) *$");

  /** Gives a tag file's text. */
  public interface TagFiles {
    String read(String name) throws ManifestException;
  }

  /** Whether a file of this name makes its folder a bag. */
  public static boolean marksBag(String fileName) {
    return fileName.equals(DECLARATION) || MANIFEST.matcher(fileName).matches();
  }

  /** Reads the bag that holds these files, named from its root. */
  public static BagIt read(SortedSet<String> files, TagFiles tags) throws ManifestException {
    List<Entry> entries = new ArrayList<>(List.of(Entry.of(DECLARATION)));
    List<Set<String>> payloadLists = new ArrayList<>();
    for (String file : files) {
      Matcher manifest = MANIFEST.matcher(file);
      if (manifest.matches()) {
        boolean ofPayload = manifest.group(1) == null;
        Map<String, Checksum> listed = list(file, tags.read(file), manifest.group(2), ofPayload);
        listed.forEach((name, checksum) -> entries.add(Entry.of(name, checksum)));
        if (ofPayload) {
          payloadLists.add(listed.keySet());
        }
      }
    }
    if (payloadLists.isEmpty()) {
      throw new ManifestException("the bag has no payload manifest, such as manifest-sha256.txt");
    }
    Set<String> listed = new TreeSet<>();
    payloadLists.forEach(listed::addAll);
    List<Sum> sums = files.contains(INFO) ? oxum(tags.read(INFO), listed) : List.of();
    if (files.contains(DECLARATION) && needsEveryListWhole(tags.read(DECLARATION))) {
      payloadLists.forEach(listed::retainAll);
    }
    return new BagIt(
        Manifest.of(entries, sums, List.of()),
        files.stream().filter(file -> file.startsWith(PAYLOAD) && !listed.contains(file)).toList());
  }

  /** Before version 1.0 it was enough for one manifest to list a file. */
  private static boolean needsEveryListWhole(String declaration) throws ManifestException {
    Matcher version = VERSION.matcher(declaration);
    if (!version.lookingAt() || !declaration.contains("Tag-File-Character-Encoding: ")) {
      throw new ManifestException(
          DECLARATION + ": expected the lines BagIt-Version and Tag-File-Character-Encoding");
    }
    return !version.group(1).equals("0");
  }

  private static Map<String, Checksum> list(
      String file, String text, String algorithm, boolean ofPayload) throws ManifestException {
    Map<String, Checksum> listed = new LinkedHashMap<>();
    Iterator<String> lines = text.lines().iterator();
    for (int number = 1; lines.hasNext(); number++) {
      String written = lines.next();
      if (written.isBlank()) {
        continue;
      }
      String place = file + ", line " + number;
      Matcher line = LINE.matcher(written);
      if (!line.matches()) {
        throw new ManifestException(place + ": expected a checksum and a file name");
      }
      String name = FileNames.inside(decode(line.group(2)));
      if (name.startsWith(PAYLOAD) != ofPayload) {
        throw new ManifestException(
            place + ": expected a file " + (ofPayload ? "under " : "outside ") + PAYLOAD);
      }
      if (listed.put(name, Checksum.of(algorithm, line.group(1), place)) != null) {
        throw new ManifestException(place + ": the file is listed twice");
      }
    }
    return listed;
  }

  private static String decode(String name) {
    return name.replaceAll("%0[aA]", "\n").replaceAll("%0[dD]", "\r").replace("%25", "%");
  }

  private static List<Sum> oxum(String info, Set<String> payload) throws ManifestException {
    Matcher oxum = OXUM.matcher(info);
    if (!oxum.find()) {
      return List.of();
    }
    if (Integer.parseInt(oxum.group(2)) != payload.size()) {
      throw new ManifestException(
          "%s: Payload-Oxum counts %s files, but the manifests list %s"
              .formatted(INFO, oxum.group(2), payload.size()));
    }
    return List.of(new Sum(List.copyOf(payload), null, false, Long.valueOf(oxum.group(1))));
  }
}
