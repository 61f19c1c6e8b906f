package dev.ferry.cli.check;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.ferry.cli.pipeline.CommandException;
import dev.ferry.state.Store;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A store for one check. Once its share of the heap is used, values go to a temporary file. */
final class SpillStore implements Store, AutoCloseable {
  private static final long DEFAULT_HEAP_BYTES = 32 << 20;

  /** Where a value is: in {@code held}, or else in the file. */
  private record Place(byte @Nullable [] held, long position, int length) {}

  private final NavigableMap<String, Place> places = new TreeMap<>();
  private long heapLeft;
  private @Nullable FileChannel file;
  private long fileSize;

  SpillStore() {
    this(DEFAULT_HEAP_BYTES);
  }

  SpillStore(long heapBytes) {
    heapLeft = heapBytes;
  }

  @Override
  public byte @Nullable [] get(String key) {
    Place place = places.get(key);
    return place == null ? null : load(place);
  }

  @Override
  public void put(String key, byte[] value) {
    delete(key);
    if (value.length <= heapLeft) {
      heapLeft -= value.length;
      places.put(key, new Place(value, 0, value.length));
    } else {
      places.put(key, spill(value));
    }
  }

  @Override
  public void delete(String key) {
    Place place = places.remove(key);
    if (place != null && place.held != null) {
      heapLeft += place.length;
    }
  }

  @Override
  public List<Entry> range(String from, String to, int limit) {
    // A stream over a sub-map would first count all of it.
    List<Entry> entries = new ArrayList<>();
    for (Map.Entry<String, Place> entry : places.subMap(from, to).entrySet()) {
      if (entries.size() == limit) {
        break;
      }
      entries.add(new Entry(entry.getKey(), load(entry.getValue())));
    }
    return entries;
  }

  private Place spill(byte[] value) {
    Place place = new Place(null, fileSize, value.length);
    try {
      for (ByteBuffer bytes = ByteBuffer.wrap(value); bytes.hasRemaining(); ) {
        fileSize += file().write(bytes, fileSize);
      }
    } catch (IOException e) {
      throw failure(e);
    }
    return place;
  }

  private byte[] load(Place place) {
    if (place.held != null) {
      return place.held;
    }
    ByteBuffer bytes = ByteBuffer.allocate(place.length);
    try {
      while (bytes.hasRemaining()) {
        if (file().read(bytes, place.position + bytes.position()) < 0) {
          throw new EOFException();
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
    return bytes.array();
  }

  private FileChannel file() throws IOException {
    if (file == null) {
      file =
          FileChannel.open(Files.createTempFile("ferry-check", ""), READ, WRITE, DELETE_ON_CLOSE);
    }
    return file;
  }

  private static CommandException failure(IOException cause) {
    return CommandException.unavailable(
        "cannot keep the run's keys in %s (%s); choose another folder with FERRY_JAVA_OPTS=-Djava.io.tmpdir=DIR"
            .formatted(System.getProperty("java.io.tmpdir"), cause));
  }

  @Override
  public void close() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }
}
