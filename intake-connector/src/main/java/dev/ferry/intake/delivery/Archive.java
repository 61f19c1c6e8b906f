package dev.ferry.intake.delivery;

import dev.ferry.intake.manifests.FileNames;
import dev.ferry.intake.manifests.ManifestException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** A zip, read as a folder. No entry is ever written under its own name. */
final class Archive implements Closeable {
  /** The format's encoding for names that a zip does not mark as UTF-8. */
  private static final Charset UNMARKED_NAMES = Charset.forName("IBM437");

  private final DiskFile file;
  private final ZipFile zip;
  private final List<Path> spooled = new ArrayList<>();

  Archive(DiskFile file) throws IOException {
    this.file = file;
    zip = new ZipFile(file.onDisk().toFile(), UNMARKED_NAMES);
  }

  int entryCount() {
    return zip.size();
  }

  /** The files in it, with this before their names. */
  List<DeliveredFile> members(String prefix) throws IOException {
    Map<String, DeliveredFile> members = new TreeMap<>();
    try {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (!FileNames.canonical(entry.getName()).endsWith("/")) {
          String name = prefix + FileNames.inside(entry.getName());
          if (entry.getSize() < 0 || members.put(name, new Member(name, entry)) != null) {
            throw new ZipException("the entry " + name + " is there twice, or has no size");
          }
        }
      }
    } catch (ManifestException | IllegalArgumentException e) {
      throw new ZipException(e.getMessage());
    }
    return List.copyOf(members.values());
  }

  @Override
  public void close() throws IOException {
    try (zip) {
      for (Path copy : spooled) {
        Files.deleteIfExists(copy);
      }
    }
  }

  private final class Member implements DeliveredFile {
    private final String name;
    private final FileKind kind;
    private final ZipEntry entry;
    private @Nullable Path copy;

    Member(String name, ZipEntry entry) {
      this.name = name;
      this.entry = entry;
      // A zip in a zip is not opened: its reader refuses it.
      kind = FileKind.of(name).holdsRows() ? FileKind.DATA : FileKind.of(name);
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public FileKind kind() {
      return kind;
    }

    @Override
    public long size() {
      return entry.getSize();
    }

    @Override
    public InputStream open() throws IOException {
      return new AsDeclared(zip.getInputStream(entry), entry);
    }

    @Override
    public Path onDisk() throws IOException {
      if (copy == null) {
        Path target = Files.createTempFile("ferry-", ".part");
        spooled.add(target);
        try (InputStream in = open();
            OutputStream out = Files.newOutputStream(target)) {
          in.transferTo(out);
        }
        copy = target;
      }
      return copy;
    }

    @Override
    public boolean hasChanged() {
      return file.hasChanged();
    }
  }

  /** Holds an entry to its declared size and CRC, neither of which {@link ZipFile} checks. */
  private static final class AsDeclared extends CheckedInputStream {
    private final ZipEntry entry;
    private long count;

    AsDeclared(InputStream in, ZipEntry entry) {
      super(in, new CRC32());
      this.entry = entry;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int read = super.read(bytes, offset, length);
      count += Math.max(read, 0);
      if (count > entry.getSize()) {
        throw new ZipException("it unpacks to more than the zip declares");
      }
      if (read < 0 && (count < entry.getSize() || getChecksum().getValue() != entry.getCrc())) {
        throw new ZipException("it does not match the size and CRC in the zip");
      }
      return read;
    }
  }
}
